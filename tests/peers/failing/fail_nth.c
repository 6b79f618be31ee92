/* A preloaded library that fails one call: FAIL_CALL is "alloc", "read" or "write", and FAIL_AT
 * counts from 1. It creates the file FAIL_MARK when it does. Child processes are left alone. */
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

static const char *failing_call, *mark;
static long calls_left;
static pid_t process;

__attribute__((constructor)) static void start(void)
{
    const char *at = getenv("FAIL_AT");
    failing_call = getenv("FAIL_CALL");
    mark = getenv("FAIL_MARK");
    calls_left = at && failing_call && mark ? strtol(at, NULL, 10) : 0;
    process = getpid();
    unsetenv("LD_PRELOAD");
}

static bool fails(const char *call, int error)
{
    if (calls_left <= 0 || strcmp(call, failing_call) != 0 || getpid() != process || --calls_left)
        return false;
    close(creat(mark, 0600));
    errno = error;
    return true;
}

void *malloc(size_t size)
{
    return fails("alloc", ENOMEM) ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return fails("alloc", ENOMEM) ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    return fails("alloc", ENOMEM) ? NULL : __libc_realloc(block, size);
}

ssize_t read(int fd, void *bytes, size_t size)
{
    return fails("read", EIO) ? -1 : syscall(SYS_read, fd, bytes, size);
}

ssize_t pread64(int fd, void *bytes, size_t size, off_t offset)
{
    return fails("read", EIO) ? -1 : syscall(SYS_pread64, fd, bytes, size, offset);
}

ssize_t write(int fd, const void *bytes, size_t size)
{
    return fd != STDERR_FILENO && fails("write", EIO) ? -1 : syscall(SYS_write, fd, bytes, size);
}
