/* Smaller versions of a few musl functions, worth 5 KiB to a program that has one thread and no
 * thread-local data and runs on Linux 3.2 or later. Only the project's own toolchain links these,
 * and it compiles them with the internal headers of the musl that it pins. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdarg.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pthread_impl.h"

#include "ksigaction.h"
#include "kstat.h"
#include "lock.h"

void __init_tls(size_t *auxiliary)
{
    static struct pthread only_thread;
    __init_tp(&only_thread);
}

void __lock(volatile int *lock)
{
}

void __unlock(volatile int *lock)
{
}

/* The clock is read a few times a second, so a real call will do. */
void *__vdsosym(const char *version, const char *name)
{
    return NULL;
}

int clone(int (*function)(void *), void *stack, int flags, void *argument, ...)
{
    return __syscall_ret(__clone(function, stack, flags, argument));
}

pid_t fork(void)
{
#ifdef SYS_fork
    return syscall(SYS_fork);
#else
    return syscall(SYS_clone, SIGCHLD, 0);
#endif
}

int sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    struct k_sigaction wanted, was;
    if (action) {
        wanted.handler = action->sa_handler;
        wanted.flags = action->sa_flags;
#ifdef SA_RESTORER
        wanted.flags |= SA_RESTORER;
        wanted.restorer = action->sa_flags & SA_SIGINFO ? __restore_rt : __restore;
#endif
        memcpy(&wanted.mask, &action->sa_mask, _NSIG / 8);
    }
    int result = syscall(SYS_rt_sigaction, number, action ? &wanted : NULL, &was, _NSIG / 8);
    if (old && !result) {
        old->sa_handler = was.handler;
        old->sa_flags = was.flags;
        memcpy(&old->sa_mask, &was.mask, _NSIG / 8);
    }
    return result;
}

int ioctl(int fd, int request, ...)
{
    va_list rest;
    va_start(rest, request);
    long argument = va_arg(rest, long);
    va_end(rest);
    return syscall(SYS_ioctl, fd, request, argument);
}

int fcntl(int fd, int command, ...)
{
    va_list rest;
    va_start(rest, command);
    long argument = va_arg(rest, long);
    va_end(rest);
    return syscall(SYS_fcntl, fd, command, argument);
}

int pipe2(int fds[2], int flags)
{
    return syscall(SYS_pipe2, fds, flags);
}

int getrlimit(int resource, struct rlimit *limit)
{
    return syscall(SYS_prlimit64, 0, resource, NULL, limit);
}

int setrlimit(int resource, const struct rlimit *limit)
{
    return syscall(SYS_prlimit64, 0, resource, limit, NULL);
}

/* Taken as unsigned, a 32-bit kernel's file times last until 2106. */
int __fstatat(int fd, const char *path, struct stat *status, int flags)
{
    struct kstat got;
    if (syscall(SYS_fstatat, fd, path, &got, flags) != 0)
        return -1;
    memset(status, 0, sizeof *status);
    status->st_dev = got.st_dev;
    status->st_ino = got.st_ino;
    status->st_mode = got.st_mode;
    status->st_size = got.st_size;
    status->st_mtim.tv_sec = (unsigned long)got.st_mtime_sec;
    status->st_mtim.tv_nsec = got.st_mtime_nsec;
    status->st_ctim.tv_sec = (unsigned long)got.st_ctime_sec;
    status->st_ctim.tv_nsec = got.st_ctime_nsec;
    return 0;
}

weak_alias(__fstatat, fstatat);

char *__strchrnul(const char *string, int wanted)
{
    while (*string && *string != (char)wanted)
        string++;
    return (char *)string;
}

size_t strcspn(const char *string, const char *stops)
{
    size_t length = 0;
    while (!strchr(stops, string[length]))
        length++;
    return length;
}

/* The errors that files and programs commonly meet; any other is given by number. */
char *strerror(int number)
{
    static const unsigned char known[] = {EPERM,  ENOENT, EIO,     ENOEXEC,     EAGAIN, ENOMEM,
                                          EACCES, EBUSY,  ENOTDIR, EISDIR,      EINVAL, EMFILE,
                                          EFBIG,  ENOSPC, EROFS,   ENAMETOOLONG};
    static char other[] = "errno 0000";
    const char *text = "Operation not permitted\0No such file or directory\0I/O error\0"
                       "Exec format error\0Try again\0Out of memory\0Permission denied\0"
                       "Resource busy\0Not a directory\0Is a directory\0Invalid argument\0"
                       "Too many open files\0File too large\0No space left on device\0"
                       "Read-only file system\0File name too long";
    for (size_t i = 0; i < sizeof known; i++, text += strlen(text) + 1)
        if (known[i] == number)
            return (char *)text;

    char *digit = other + sizeof "errno";
    for (int rest = number % 10000; rest; rest /= 10)
        digit++;
    *digit = '\0';
    for (unsigned rest = number % 10000; rest; rest /= 10)
        *--digit = '0' + rest % 10;
    return other;
}
