/* Names for code locations: functions, source lines and inlined calls. Each location is looked up
 * once, together with all others that exist by then, so asking after the last sample is cheapest;
 * asking again costs an array access. All that it returns lives until symbols_free(). */
#ifndef HOST_SYMBOLS_H
#define HOST_SYMBOLS_H

#include "platform/host/files/files.h"
#include "platform/host/profile/stacks.h"

/* One for each function, so the pointer or the number can be a key. */
struct symbol {
    const char *name;   /* printable, demangled */
    const char *linked; /* interned, as the file spells it */
    const struct dso *dso;
    u64 start; /* counted as a place's offset is */
    u64 size;
    u32 number; /* counts from 1 */
};

/* All printable. */
struct source_frame {
    const char *function; /* demangled; NULL if unknown */
    const char *path;
    const char *file; /* the path's last part */
    u32 line;
};

struct symbols;

/* `files` and `stacks` outlive it. */
struct symbols *symbols_new(struct files *files, const struct stacks *stacks);
/* Finds and indexes the files of the locations so far, which the next call would otherwise do: work
 * for when the samples come more slowly than they are taken in. */
void symbols_prepare(struct symbols *symbols);
/* The function that holds the location, or for a return address the call before it. NULL if it is
 * in none; asking again gives a symbol that the capture has brought since. */
const struct symbol *symbols_at(struct symbols *symbols, u32 location);
/* Where the location is in the source, innermost first: all frames but the last are of inlined
 * functions. Returns their number; 0 without debug information. Valid until the next call. */
size_t symbols_source(struct symbols *symbols, u32 location, const struct source_frame **frames);
/* Call it after profile_keep_stacks() has renumbered the locations. Symbols stay valid. */
void symbols_forget_locations(struct symbols *symbols);
/* Takes NULL too. */
void symbols_free(struct symbols *symbols);

#endif
