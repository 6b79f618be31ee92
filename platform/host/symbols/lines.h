/* Source lines and inlined calls, from addr2line or llvm-symbolizer. The tools for the binaries
 * last asked about stay running, so that a further question is cheap. */
#ifndef HOST_LINES_H
#define HOST_LINES_H

#include "platform/host/symbols/demangle.h"
#include "platform/host/symbols/symbols.h"

enum { LINES_MOST_TOOLS = 16 };

struct line_query {
    struct binary *binary;
    u64 address;
    u32 location; /* the caller's */
    u32 first;    /* the answer: frames from this position on */
    u32 count;
};

struct line_tool {
    const struct elf *elf;
    struct tool *tool;
};

/* Starts as zeroes but for the demangler. */
struct lines {
    struct demangler *demangler;
    ARRAY(struct source_frame) frames;
    struct line_tool tools[LINES_MOST_TOOLS]; /* most recently used first */
    ARRAY(const struct elf *) failed;
};

/* Answers the queries, which it may reorder. */
void lines_find(struct lines *lines, struct line_query *queries, size_t count);
void lines_free(struct lines *lines);

#endif
