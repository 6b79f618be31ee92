#include "platform/target/workload.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/common/message.h"
#include "platform/target/clock.h"
#include "platform/target/signals.h"

enum { STATUS_NOT_RUN = 127, STATUS_SIGNALLED = 128 };

static struct {
    pid_t pid; /* 0 if there is none, or it has been waited for */
    int release[2];
    int failure[2]; /* gives exec's errno, or closes when exec succeeds */
    int status;
    bool terminated;
    struct rusage usage;
    char path[PATH_MAX];
} workload;

static bool is_program(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    if (!S_ISDIR(status.st_mode))
        return !access(path, X_OK);
    errno = EISDIR;
    return false;
}

static bool find_program(const char *name)
{
    const char *folders = getenv("PATH");
    if (strchr(name, '/'))
        folders = "";
    else if (!folders)
        folders = "/usr/bin:/bin:/usr/sbin:/sbin";
    int cause = ENOENT;
    size_t name_size = text_length(name) + 1;
    do {
        size_t length = strcspn(folders, ":");
        if (length + name_size < sizeof workload.path) {
            bytes_copy(workload.path, folders, length);
            workload.path[length] = '/';
            bytes_copy(workload.path + length + (length > 0), name, name_size);
            if (is_program(workload.path))
                return true;
            if (errno == EACCES || !length)
                cause = errno;
        }
        folders += length;
    } while (*folders++);
    errno = cause;
    return false;
}

static int run_when_released(void *program)
{
    u8 byte;
    close(workload.release[1]);
    signals_restore();
    if (read(workload.release[0], &byte, 1) == 1) {
        execv(workload.path, program);
        byte = (u8)errno;
        write_all(workload.failure[1], &byte, 1);
    }
    return STATUS_NOT_RUN;
}

/* This clone is a fork, without the kilobyte of libc that looks after threads and the heap. */
s32 workload_prepare(char **program, struct error *error)
{
    static u8 stack[65536] __attribute__((aligned(16)));
    workload.terminated = false;
    bytes_fill(&workload.usage, 0, sizeof workload.usage);
    if (!find_program(*program) || pipe2(workload.release, O_CLOEXEC) ||
        pipe2(workload.failure, O_CLOEXEC) ||
        (workload.pid = clone(run_when_released, stack + sizeof stack / 2, SIGCHLD, program)) < 0) {
        workload.pid = 0;
        error_set(error, "cannot run '%s': %s", *program, strerror(errno));
        return -1;
    }
    close(workload.release[0]);
    close(workload.failure[1]);
    return workload.pid;
}

bool workload_release(struct error *error)
{
    u8 cause = 0;
    if (!workload.pid)
        return true;
    write_all(workload.release[1], &cause, 1);
    close(workload.release[1]);
    bool failed = read(workload.failure[0], &cause, 1) == 1;
    close(workload.failure[0]);
    return !failed ||
           error_set(error, "cannot run '%s': %s; check its interpreter and architecture",
                     workload.path, strerror(cause));
}

bool workload_exited(void)
{
    if (workload.pid && signals_take(SIGCHLD) &&
        wait4(workload.pid, &workload.status, WNOHANG, &workload.usage))
        workload.pid = 0;
    return !workload.pid;
}

void workload_terminate(void)
{
    if (workload.pid)
        workload.terminated = !kill(workload.pid, SIGTERM);
}

void workload_await(u64 deadline_ns)
{
    for (u64 now; !workload_exited() && (now = clock_now()) < deadline_ns;) {
        if (signals_take_private_stop())
            kill(workload.pid, SIGTERM);
        signals_wait(NULL, 0, (u32)MINIMUM(deadline_ns - now, ~0U));
    }
}

int workload_finish(void)
{
    workload_await(~0ULL);
    if (!WIFSIGNALED(workload.status))
        return WEXITSTATUS(workload.status);
    int number = WTERMSIG(workload.status);
    return workload.terminated && number == SIGTERM ? STATUS_OK : STATUS_SIGNALLED + number;
}

static u64 in_ns(const struct timeval *time)
{
    return (u64)time->tv_sec * NS_PER_SECOND + (u32)(time->tv_usec * 1000);
}

void workload_add_times(u64 *user_ns, u64 *system_ns)
{
    *user_ns += in_ns(&workload.usage.ru_utime);
    *system_ns += in_ns(&workload.usage.ru_stime);
}
