/* Recognises particular places in code: calls, signal trampolines and the starts of threads. */
#ifndef HOST_UNWIND_LANDMARKS_H
#define HOST_UNWIND_LANDMARKS_H

#include "platform/host/unwind/walk.h"

/* Whether a call ends at `address`. Sets `*callee` to its target, or 0. */
bool follows_call(const struct listing *listing, u64 address, u64 *callee);
bool follows_system_call(const struct listing *listing, u64 address);
/* Whether it lowers sp or saves the return address, as a prologue does. */
bool opens_frame(const struct architecture *architecture, const struct instruction *instruction);
/* Whether the site is in the code that signal handlers return to; if so, sets the rule. */
bool signal_rule(const struct listing *listing, const struct site *site, struct rule *rule);
/* Whether the site is in the first code that a program runs, which starts at `entry`. */
bool starts_program(const struct listing *listing, const struct site *site, u64 entry);
/* Whether the site is where `clone` calls a new thread's function. */
bool starts_thread(const struct listing *listing, const struct site *site);
/* Whether the address is where the system call that makes a thread returns, in parent and child. */
bool follows_clone(const struct listing *listing, u64 address);

#endif
