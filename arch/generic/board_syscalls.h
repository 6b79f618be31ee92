/* Syscalls go by number, but for execve, which a workload's first event must be named as. */
#include <sys/syscall.h>

static const char syscall_names[] = "execve ";
static const u16 syscall_runs_32[] = {RUN_IS_GAP | SYS_execve, 1 << RUN_LENGTH_SHIFT, 0};
#define syscall_runs_64 syscall_runs_32
