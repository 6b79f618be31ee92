#include "platform/target/output/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/vfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/target/clock.h"
#include "platform/target/files.h"

#define TMPFS_TYPE 0x01021994U
#define RAMFS_TYPE 0x858458f6U
/* Frames come each second, so a power cut costs three seconds and the time that a sync takes. */
#define SYNC_PERIOD_NS (2500 * NS_PER_MS)

enum { LEAST_RESERVE = 64 << 10, MOST_RESERVE = 4 << 20, MEMORY_RESERVE_KIB = 2048 };

/* A tmpfs may be allowed more than the board has, and ramfs has no limit at all. */
static bool memory_nearly_full(void)
{
    char start[256];
    u32 kib = MEMORY_RESERVE_KIB;
    file_read(start, sizeof start, "/proc/meminfo");
    const char *rest = text_past(start, "MemAvailable:");
    if (!rest)
        return false;
    while (*rest == ' ')
        rest++;
    text_decimal(rest, &kib);
    return kib < MEMORY_RESERVE_KIB;
}

bool disk_nearly_full(struct disk *disk, int fd)
{
    struct statfs status;
    if (fstatfs(fd, &status) != 0)
        return false;
    disk->is_memory = (u32)status.f_type == TMPFS_TYPE || (u32)status.f_type == RAMFS_TYPE;

    u32 block = (u32)status.f_bsize;
    u64 reserve = MINIMUM(LEAST_RESERVE + (u64)status.f_blocks * block / 32, MOST_RESERVE);
    return (status.f_blocks && (u64)status.f_bavail * block < reserve) ||
           (disk->is_memory && memory_nearly_full());
}

bool disk_idle(struct disk *disk, bool wait)
{
    int status = 0;
    if (disk->syncer && waitpid(disk->syncer, &status, (int)__WCLONE | (wait ? 0 : WNOHANG)) == 0)
        return false;
    disk->syncer = 0;
    if (WEXITSTATUS(status) == EIO || WEXITSTATUS(status) == ENOSPC)
        disk->fault = WEXITSTATUS(status);
    return true;
}

static int sync_and_close(void *descriptor)
{
    int fd = *(int *)descriptor;
    int fault = fdatasync(fd) == 0 ? 0 : errno;
    close(fd);
    return fault;
}

/* A sync can take seconds on a memory card, and the rings would overflow meanwhile. The process
 * that does it shares our memory, so that nothing is copied, and ends without a signal. */
void disk_sync(struct disk *disk, int fd, bool last_chance)
{
    static u8 stack[32768] __attribute__((aligned(16)));
    static int copy;
    u64 now = clock_now();

    bool due = last_chance || now - disk->synced_at >= SYNC_PERIOD_NS;
    if (!disk->dirty || disk->is_memory || !due || !disk_idle(disk, last_chance))
        return;
    disk->dirty = false;
    disk->has_synced = true;
    disk->synced_at = now;
    copy = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    disk->syncer =
        clone(sync_and_close, stack + sizeof stack / 2, CLONE_VM | CLONE_FS | CLONE_FILES, &copy);
    if (disk->syncer < 0) {
        disk->syncer = 0;
        sync_and_close(&copy);
    }
}
