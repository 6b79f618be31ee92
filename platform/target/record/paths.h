/* The paths of mapped files, each held once, in a fixed pool that the module owns. */
#ifndef RECORD_PATHS_H
#define RECORD_PATHS_H

#include "core/types.h"

struct path {
    u32 inode; /* its low half; 0 if unknown */
    u16 users; /* at 0 its room may be taken */
    u16 words; /* that room */
    char text[];
} __attribute__((may_alias));

/* The number of the path, or 0 if there is no room. The caller counts its users. */
u16 paths_intern(const char *text, u32 inode);
/* Number 0 is a path with no text, whose users do not matter. */
struct path *paths_at(u16 number);

#endif
