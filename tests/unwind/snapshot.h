/* A snapshot is the start of a ucontext_t, then the stack from sp up, in the target's own form. */
#ifndef TESTS_UNWIND_SNAPSHOT_H
#define TESTS_UNWIND_SNAPSHOT_H

enum { SNAPSHOT_CONTEXT_BYTES = 640, SNAPSHOT_STACK_BYTES = 16384 };

#endif
