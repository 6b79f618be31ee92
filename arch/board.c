#include "arch/board.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { IOCTL_TYPE = '$', SECOND_NS = 1000000000 };

static int or_errno(long result)
{
    return result < 0 ? -errno : (int)result;
}

int board_event_open(const struct perf_event_attr *attr, int pid, int cpu, int group_fd, u32 flags)
{
    /* A copy, because the kernel writes into an attr that it finds too big. */
    struct perf_event_attr native = *attr;
    native.size = sizeof native;
    if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
        native.flags = attr_flags_mirrored(attr->flags);
    int fd = or_errno(syscall(SYS_perf_event_open, &native, (long)pid, (long)cpu, (long)group_fd,
                              (unsigned long)flags));
    /* The open flag for this dates from 3.14. */
    if (fd >= 0)
        syscall(SYS_fcntl, (long)fd, (long)F_SETFD, (long)FD_CLOEXEC);
    return fd;
}

int board_event_control(int fd, enum event_control control, int argument)
{
    /* None of these holds a size, so a 32-bit binary's requests suit a 64-bit kernel. */
    long request = (long)(_IO(IOCTL_TYPE, 0) | control);
    return or_errno(syscall(SYS_ioctl, (long)fd, request, (long)argument));
}

int board_event_read(int fd, void *values, size_t size)
{
    return or_errno(read(fd, values, size));
}

void board_event_close(int fd)
{
    close(fd);
}

u32 board_page_size(void)
{
    return (u32)getpagesize();
}

int board_ring_map(int fd, size_t size, void **ring)
{
    *ring = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    return *ring == MAP_FAILED ? -errno : 0;
}

void board_ring_unmap(void *ring, size_t size)
{
    munmap(ring, size);
}

int board_wait(struct pollfd *fds, unsigned count, u32 timeout_ns)
{
    static sigset_t none;
    struct timespec timeout = {.tv_sec = (time_t)(timeout_ns / SECOND_NS),
                               .tv_nsec = (long)(timeout_ns % SECOND_NS)};
    return or_errno(ppoll(fds, count, &timeout, &none));
}

int board_file_open(const char *path)
{
    return or_errno(open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC));
}
