/* The scripted kernel's rings: copies of the real ones, with its own page size and positions. */
#include <errno.h>
#include <sys/mman.h>

#include "tests/kernel/script.h"

enum { MOST_RINGS = 1024 };

struct ring_pair {
    struct perf_event_mmap_page *real;
    struct perf_event_mmap_page *shown;
    u32 data_size;
};

static struct ring_pair pairs[MOST_RINGS];
static size_t bytes_locked;

u32 board_page_size(void)
{
    return (u32)script_number("KERNEL_PAGE", real_page_size());
}

int board_ring_map(int fd, size_t size, void **ring)
{
    struct ring_pair *pair = pairs;
    u32 data_size = (u32)size - board_page_size();
    void *real;
    if (size % board_page_size() || data_size & (data_size - 1))
        return -EINVAL;
    while (pair->real && pair < pairs + MOST_RINGS - 1)
        pair++;
    if (pair->real || bytes_locked + size > (u64)script_number("KERNEL_MLOCK", -1))
        return -EPERM;
    int result = real_ring_map(fd, real_page_size() + data_size, &real);
    if (result)
        return result;
    *ring = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *pair = (struct ring_pair){real, *ring, data_size};
    pair->shown->data_head = pair->shown->data_tail = (u32)script_number("KERNEL_POSITION", 0);
    bytes_locked += size;
    return 0;
}

void board_ring_unmap(void *ring, size_t size)
{
    for (struct ring_pair *pair = pairs; pair < pairs + MOST_RINGS; pair++) {
        if (pair->real && pair->shown == ring) {
            real_ring_unmap(pair->real, real_page_size() + pair->data_size);
            pair->real = NULL;
            bytes_locked -= size;
        }
    }
    munmap(ring, size);
}

/* Copies all that is new, or nothing if that does not fit. */
static void fill(const struct ring_pair *pair)
{
    const u8 *from = (u8 *)pair->real + real_page_size();
    u8 *to = (u8 *)pair->shown + board_page_size();
    u32 head = (u32)pair->shown->data_head;
    u32 tail = (u32)pair->real->data_tail;
    u32 size = (u32)pair->real->data_head - tail;
    board_barrier();
    if (head - (u32)pair->shown->data_tail + size > pair->data_size)
        return;
    for (u32 i = 0; i < size; i++)
        to[(head + i) % pair->data_size] = from[(tail + i) % pair->data_size];
    board_barrier();
    pair->real->data_tail += size;
    pair->shown->data_head = head + size;
}

static void fill_rings(void)
{
    for (const struct ring_pair *pair = pairs; pair < pairs + MOST_RINGS; pair++)
        if (pair->real)
            fill(pair);
}

int board_wait(struct pollfd *fds, unsigned count, u32 timeout_ns)
{
    int result = real_wait(fds, count, timeout_ns);
    fill_rings();
    return result;
}

int board_event_control(int fd, enum event_control control, int argument)
{
    int result = real_event_control(fd, control, argument);
    fill_rings();
    return result;
}

int board_event_read(int fd, void *values, size_t size)
{
    fill_rings();
    return real_event_read(fd, values, size);
}
