/* Looks after the file system under a capture: leaves it room, and gets the capture onto flash
 * without making the caller wait. The caller owns the state, which starts as zeroes. */
#ifndef TARGET_OUTPUT_DISK_H
#define TARGET_OUTPUT_DISK_H

#include "core/types.h"

struct disk {
    bool is_memory; /* nothing to sync */
    bool dirty;
    bool has_synced;
    int syncer; /* the process that is syncing, or 0 */
    int fault;  /* the errno of a sync that failed */
    u64 synced_at;
};

/* Whether the file system, or the memory that it lives in, is down to its reserve. */
bool disk_nearly_full(struct disk *disk, int fd);

/* Whether the last sync has ended, after waiting for that if asked. */
bool disk_idle(struct disk *disk, bool wait);
/* Starts to sync a dirty file if that is due, or if this is its last chance. */
void disk_sync(struct disk *disk, int fd, bool last_chance);

#endif
