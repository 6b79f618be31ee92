/* Smaller versions of a few musl functions, worth 6 KiB to a program that has one thread and no
 * thread-local data and runs on Linux 3.2 or later. Only the project's own toolchain links these,
 * and it compiles them with the internal headers of the musl that it pins. */
/* The kernel takes and gives longs, and fills memory out of the analyser's sight.
 * NOLINTBEGIN(bugprone-narrowing-*,bugprone-branch-clone,performance-no-int*,*.uninitialized.*) */
#define _GNU_SOURCE
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "pthread_impl.h"

#include "ksigaction.h"
#include "kstat.h"
#include "lock.h"
#include "toolchains/texts.h"

/* With the number last, a wrapper's own arguments are already in place. */
__attribute__((noinline)) static long call_kernel(long first, long second, long third, long number)
{
    return syscall(number, first, second, third);
}

/* musl's macro would put the call in line; its function takes longs. */
#undef syscall

/* From texts.ld, if it was used. Until finish.c has run, the first packed byte is 0. */
extern weak hidden unsigned char packed_texts[], unpacked_texts[];
/* These empty sections make the place of the unpacked texts writable. */
__asm__(".pushsection .data.texts, \"aw\"\n.popsection\n"
        ".pushsection .data.tables, \"aw\"\n.popsection");
extern weak hidden void (*const __init_array_start[])(void), (*const __init_array_end[])(void);

static void start_libc(char **environment)
{
    static struct pthread only_thread;
    __environ = environment;
    while (*environment++)
        continue;
    libc.auxv = (size_t *)environment;
    for (const size_t *entry = libc.auxv; *entry; entry += 2) {
        if (*entry == AT_HWCAP)
            __hwcap = entry[1];
        else if (*entry == AT_SYSINFO)
            __sysinfo = entry[1];
        else if (*entry == AT_PAGESZ)
            libc.page_size = entry[1];
        else if (*entry == AT_SECURE)
            libc.secure = entry[1];
    }
    only_thread.self = &only_thread;
    only_thread.locale = &libc.global_locale;
    only_thread.sysinfo = __sysinfo;
    __set_thread_area(TP_ADJ(&only_thread));
}

int __libc_start_main(int (*main)(int, char **, char **), int count, char **arguments,
                      void (*init)(), void (*fini)(), void (*loader_fini)())
{
    if (packed_texts && *packed_texts)
        unpack_texts(packed_texts, unpacked_texts);
    start_libc(arguments + count + 1);
    /* Nothing that follows may be moved above the setting of the thread pointer. */
    int (*volatile run)(int, char **, char **) = main;
    /* A privileged program must not find its own files behind the standard descriptors. */
    for (int fd = 0; libc.secure && fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD, 0L) < 0 && open("/dev/null", O_RDWR) < 0)
            a_crash();
    for (void (*const *start)(void) = __init_array_start; start != __init_array_end; start++)
        (*start)();
    exit(run(count, arguments, __environ));
}

void __lock(volatile int *lock)
{
}

void __unlock(volatile int *lock)
{
}

/* The clock is read a few times a second, so a real call will do. */
int __clock_gettime(clockid_t clock, struct timespec *time)
{
#ifdef SYS_clock_gettime64
    if (!call_kernel(clock, (long)time, 0, SYS_clock_gettime64))
        return 0;
#endif
    long old[2];
    int result = call_kernel(clock, (long)old, 0, SYS_clock_gettime);
    *time = (struct timespec){.tv_sec = old[0], .tv_nsec = old[1]};
    return result;
}

weak_alias(__clock_gettime, clock_gettime);

/* For timeouts below 68 years. */
int ppoll(struct pollfd *fds, nfds_t count, const struct timespec *timeout, const sigset_t *mask)
{
    return syscall(SYS_ppoll, fds, count,
                   timeout ? ((long[]){timeout->tv_sec, timeout->tv_nsec}) : NULL, mask,
                   _NSIG / 8L);
}

ssize_t read(int fd, void *bytes, size_t size)
{
    return call_kernel(fd, (long)bytes, size, SYS_read);
}

ssize_t write(int fd, const void *bytes, size_t size)
{
    return call_kernel(fd, (long)bytes, size, SYS_write);
}

int open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    long mode = va_arg(rest, long);
    va_end(rest);
    return syscall(SYS_openat, (long)AT_FDCWD, path, (long)(flags | O_LARGEFILE), mode);
}

int close(int fd)
{
    return call_kernel(fd, 0, 0, SYS_close);
}

int access(const char *path, int mode)
{
    return call_kernel(AT_FDCWD, (long)path, mode, SYS_faccessat);
}

int execv(const char *path, char *const arguments[])
{
    return call_kernel((long)path, (long)arguments, (long)__environ, SYS_execve);
}

int sched_getcpu(void)
{
    unsigned cpu;
    return call_kernel((long)&cpu, 0, 0, SYS_getcpu) ? -1 : (int)cpu;
}

_Noreturn void _Exit(int status)
{
    for (;;)
        call_kernel(status, 0, 0, SYS_exit_group);
}

/* There are no destructors. */
void __libc_exit_fini(void)
{
}

int fdatasync(int fd)
{
    return call_kernel(fd, 0, 0, SYS_fdatasync);
}

int socket(int domain, int type, int protocol)
{
#ifdef SYS_socketcall
    return socketcall(socket, domain, type, protocol, 0, 0, 0);
#else
    return call_kernel(domain, type, protocol, SYS_socket);
#endif
}

#ifndef SYS_socketcall
int bind(int fd, const struct sockaddr *address, socklen_t size)
{
    return call_kernel(fd, (long)address, size, SYS_bind);
}
#endif

void *__mmap(void *start, size_t size, int protection, int flags, int fd, off_t offset)
{
#ifdef SYS_mmap2
    return (void *)syscall(SYS_mmap2, start, size, (long)protection, (long)flags, (long)fd,
                           (long)(offset / SYSCALL_MMAP2_UNIT));
#else
    return (void *)syscall(SYS_mmap, start, size, (long)protection, (long)flags, (long)fd, offset);
#endif
}

weak_alias(__mmap, mmap);

int sigaddset(sigset_t *set, int number)
{
    set->__bits[(number - 1U) / LONG_BIT] |= 1UL << (number - 1U) % LONG_BIT;
    return 0;
}

pid_t waitpid(pid_t pid, int *status, int options)
{
    return syscall(SYS_wait4, (long)pid, status, (long)options, NULL);
}

int sigprocmask(int how, const sigset_t *set, sigset_t *old)
{
    return syscall(SYS_rt_sigprocmask, (long)how, set, old, _NSIG / 8L);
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
    return syscall(SYS_clone, (long)SIGCHLD, 0L);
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
    int result = syscall(SYS_rt_sigaction, (long)number, action ? &wanted : NULL, &was, _NSIG / 8L);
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
    return call_kernel(fd, request, argument, SYS_ioctl);
}

int fcntl(int fd, int command, ...)
{
    va_list rest;
    va_start(rest, command);
    long argument = va_arg(rest, long);
    va_end(rest);
    return call_kernel(fd, command, argument, SYS_fcntl);
}

int pipe2(int fds[2], int flags)
{
    return call_kernel((long)fds, flags, 0, SYS_pipe2);
}

int getrlimit(int resource, struct rlimit *limit)
{
    return syscall(SYS_prlimit64, 0L, (long)resource, NULL, limit);
}

int setrlimit(int resource, const struct rlimit *limit)
{
    return syscall(SYS_prlimit64, 0L, (long)resource, limit, NULL);
}

/* Taken as unsigned, a 32-bit kernel's file times last until 2106. */
int __fstatat(int fd, const char *path, struct stat *status, int flags)
{
    struct kstat got;
    if (syscall(SYS_fstatat, (long)fd, path, &got, (long)flags) != 0)
        return -1;
    memset(status, 0, sizeof *status);
    status->st_dev = got.st_dev;
    status->st_ino = got.st_ino;
    status->st_mode = got.st_mode;
    status->st_nlink = got.st_nlink;
    status->st_size = got.st_size;
    status->st_mtim.tv_sec = (unsigned long)got.st_mtime_sec;
    status->st_mtim.tv_nsec = got.st_mtime_nsec;
    status->st_ctim.tv_sec = (unsigned long)got.st_ctime_sec;
    status->st_ctim.tv_nsec = got.st_ctime_nsec;
    return 0;
}

weak_alias(__fstatat, fstatat);

/* zig's small versions of these go a byte at a time, and each sample passes through them. */
enum { WORD = sizeof(long) };

__attribute__((used)) void *memset(void *start, int value, size_t size)
{
    unsigned char *to = start;
    while (size) {
        *to++ = value;
        size--;
        if (!value && !((uintptr_t)to % WORD))
            for (; size >= WORD; size -= WORD, to += WORD)
                *(long *)to = 0;
    }
    return start;
}

__attribute__((used)) void *memmove(void *start, const void *source, size_t size)
{
    unsigned char *to = start;
    const unsigned char *from = source;
    int in_words = !(((uintptr_t)to | (uintptr_t)from) % WORD);
    if ((uintptr_t)to - (uintptr_t)from < size) {
        for (; size && (size % WORD || !in_words); size--)
            to[size - 1] = from[size - 1];
        for (; size; size -= WORD)
            *(long *)(to + size - WORD) = *(const long *)(from + size - WORD);
    }
    for (; in_words && size >= WORD; size -= WORD, to += WORD, from += WORD)
        *(long *)to = *(const long *)from;
    while (size--)
        *to++ = *from++;
    return start;
}

__attribute__((used, alias("memmove"))) void *memcpy(void *restrict, const void *restrict, size_t);

#ifdef __arm__
/* Behind every 64-bit division, of which none is on a hot path. */
__attribute__((used)) uint64_t __udivmoddi4(uint64_t rest, uint64_t divisor, uint64_t *remainder)
{
    uint64_t quotient = 0;
    int steps = 1;
    for (; divisor < rest && (int64_t)divisor > 0; divisor *= 2)
        steps++;
    for (; steps; steps--, divisor /= 2) {
        quotient *= 2;
        if (rest >= divisor) {
            rest -= divisor;
            quotient++;
        }
    }
    if (remainder)
        *remainder = rest;
    return quotient;
}
#endif

/* Weak, as zig has this in one object with others that a test may need. */
weak int strcmp(const char *one, const char *other)
{
    for (; *one && *one == *other; one++)
        other++;
    return (unsigned char)*one - (unsigned char)*other;
}

char *getenv(const char *name)
{
    for (char **entry = __environ; entry && *entry; entry++) {
        char *rest = *entry;
        const char *wanted = name;
        for (; *wanted && *wanted == *rest; wanted++)
            rest++;
        if (!*wanted && *rest == '=')
            return rest + 1;
    }
    return NULL;
}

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
    static char other[sizeof "errno 4294967295"];
    const char *text = "Operation not permitted\0No such file or directory\0I/O error\0"
                       "Exec format error\0Try again\0Out of memory\0Permission denied\0"
                       "Resource busy\0Not a directory\0Is a directory\0Invalid argument\0"
                       "Too many open files\0File too large\0No space left on device\0"
                       "Read-only file system\0File name too long";
    for (size_t i = 0; i < sizeof known; i++, text = __strchrnul(text, 0) + 1)
        if (known[i] == number)
            return (char *)text;

    char *digit = other + sizeof other - 1;
    unsigned rest = number;
    do
        *--digit = '0' + rest % 10;
    while (rest /= 10);
    return memcpy(digit - sizeof "errno", "errno ", sizeof "errno");
}
/* NOLINTEND(bugprone-narrowing-*,bugprone-branch-clone,performance-no-int*,*.uninitialized.*) */
