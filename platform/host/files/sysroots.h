/* The folders given with --sysroot: the root file systems that they hold, and, once something is in
 * none of those, a catalogue of all their files. It owns the paths that it hands out. */
#ifndef HOST_SYSROOTS_H
#define HOST_SYSROOTS_H

#include "core/text.h"
#include "platform/host/base/memory.h"
#include "platform/host/base/table.h"

/* Chains of the catalogue's files that share a key. Both hold positions plus one. */
struct file_chains {
    struct table first;
    u32 *next; /* NULL until they are built */
};

/* All zeroes is none. */
struct sysroots {
    ARRAY(char *) given; /* absolute */
    ARRAY(char *) roots; /* folders laid out as the board is */
    ARRAY(char *) catalogue;
    u32 visited;
    bool walked;
    bool too_large; /* the walk stopped at its limit */
    struct file_chains by_name;
    struct file_chains by_identity[2];
};

/* Returns whether to go on. */
typedef bool path_callback(void *context, const char *path);

bool sysroots_add(struct sysroots *sysroots, const char *folder, struct error *error);
/* Visits the files with this name. Like the kernel, it takes - and _ for the same; a module may be
 * compressed, and "vmlinux" may have any ending. */
void sysroots_each_named(struct sysroots *sysroots, const char *name, path_callback *visit,
                         void *context);
/* Visits the files that seem to have this build-id or fingerprint, whatever their names. */
void sysroots_each_identified(struct sysroots *sysroots, bool fingerprint, const u8 *identity,
                              size_t size, path_callback *visit, void *context);
void sysroots_free(struct sysroots *sysroots);

#endif
