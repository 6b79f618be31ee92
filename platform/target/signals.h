/* The process's signals. They are blocked except inside signals_wait, so no other
 * call is interrupted and none is missed. */
#ifndef TARGET_SIGNALS_H
#define TARGET_SIGNALS_H

#include <poll.h>

#include "core/types.h"

/* Catches SIGINT, SIGTERM, SIGHUP (unless under nohup), SIGCHLD and SIGUSR2, and disarms SIGPIPE
 * and SIGXFSZ so that writes fail instead. Call it once. */
void signals_catch(void);
/* In a child: puts back what we inherited. */
void signals_restore(void);
/* poll() for at most `timeout_ns`, ended early by a caught signal. */
void signals_wait(struct pollfd *fds, unsigned count, u32 timeout_ns);

/* Whether SIGINT, SIGTERM or SIGHUP has come. */
bool signals_stop_requested(void);
/* Whether that signal, one of those caught, has come since the last call. */
bool signals_take(int number);
/* Whether a request to stop has come since the last call that did not reach the workload too, as
 * the terminal's Ctrl-C does. */
bool signals_take_private_stop(void);

#endif
