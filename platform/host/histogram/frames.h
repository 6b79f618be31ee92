/* Turns locations into named frames, each location once. Frames go by name, so the same function in
 * captures from several boards is one frame. Their strings are interned and printable. */
#ifndef HOST_FRAMES_H
#define HOST_FRAMES_H

#include "platform/host/histogram/keyset.h"
#include "platform/host/symbols/symbols.h"

enum frame_detail { DETAIL_DSO, DETAIL_FUNCTION, DETAIL_LINE };

/* Frame 0 is no code: it stands where the callers of a stack that was cut short would be. */
enum { FRAME_CUT };

struct named_function {
    /* With no name, the place's offset. With one 0, unless it sets two namesakes apart. */
    u64 address;
    u32 kernel;
    u32 inlined;
    const char *name; /* NULL for an address in no symbol */
    const char *dso_name;
};

struct frame {
    struct named_function function; /* at DETAIL_DSO, only `kernel` and `dso_name` */
    const char *line;               /* "file.c:12", at DETAIL_LINE */
    /* The rest is no part of the key. */
    const struct dso *dso;
    u32 without_line; /* the number of the frame that is the whole function */
};

/* Starts as all zeroes but for the first five members. */
struct frames {
    const struct stacks *stacks;
    struct symbols *symbols;
    enum frame_detail detail;
    bool inlined; /* an inlined call is a frame of its own */
    bool mangled; /* names are as the linker has them */
    bool renamed; /* several frames may since have become alike */
    struct keyset all;
    struct table namesakes;
    u32 *list_of_location;
    ARRAY(u32) lists;
};

/* The location's frame numbers, outermost first and ended by 0; valid until the next call. No
 * locations may be added between calls. */
const u32 *frames_at(struct frames *frames, u32 location);
/* After the last frames_at(); the frames stay until frames_free(). */
void frames_end(struct frames *frames);
void frames_free(struct frames *frames);

static inline struct frame *frames_get(const struct frames *frames, size_t number)
{
    return (struct frame *)frames->all.items + number;
}

#endif
