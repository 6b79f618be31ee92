/* Reads numbers and strings of either byte order from bytes that are not trusted, which stay the
 * caller's. A read past the end gives zero or "" and sets `failed`, so one check serves many. */
#ifndef HOST_CURSOR_H
#define HOST_CURSOR_H

#include <string.h>

#include "core/types.h"

struct cursor {
    const u8 *at;
    size_t left;
    bool big_endian;
    bool failed;
};

/* These compile to one load each. */
static inline u16 load_u16(const u8 *bytes, bool big_endian)
{
    u16 little = (u16)(bytes[0] | bytes[1] << 8);
    return big_endian ? __builtin_bswap16(little) : little;
}

static inline u32 load_u32(const u8 *bytes, bool big_endian)
{
    u32 little = bytes[0] | (u32)bytes[1] << 8 | (u32)bytes[2] << 16 | (u32)bytes[3] << 24;
    return big_endian ? __builtin_bswap32(little) : little;
}

static inline u64 load_u64(const u8 *bytes, bool big_endian)
{
    u64 little = load_u32(bytes, false) | (u64)load_u32(bytes + 4, false) << 32;
    return big_endian ? __builtin_bswap64(little) : little;
}

/* Steps over `count` items of `size` bytes and returns the first; NULL if they are not all there.
 */
static inline const u8 *cursor_take(struct cursor *cursor, u64 count, size_t size)
{
    const u8 *first = cursor->at;
    if (count > cursor->left / size) {
        cursor->left = 0;
        cursor->failed = true;
        return NULL;
    }
    cursor->at += count * size;
    cursor->left -= (size_t)count * size;
    return first;
}

/* Steps over `size` bytes and returns a cursor on them. */
static inline struct cursor cursor_part(struct cursor *cursor, u64 size)
{
    const u8 *bytes = cursor_take(cursor, size, 1);
    return (struct cursor){bytes ? bytes : cursor->at, bytes ? (size_t)size : 0, cursor->big_endian,
                           !bytes};
}

static inline u8 cursor_u8(struct cursor *cursor)
{
    const u8 *bytes = cursor_take(cursor, 1, 1);
    return bytes ? *bytes : 0;
}

static inline u16 cursor_u16(struct cursor *cursor)
{
    const u8 *bytes = cursor_take(cursor, 1, 2);
    return bytes ? load_u16(bytes, cursor->big_endian) : 0;
}

static inline u32 cursor_u32(struct cursor *cursor)
{
    const u8 *bytes = cursor_take(cursor, 1, 4);
    return bytes ? load_u32(bytes, cursor->big_endian) : 0;
}

static inline u64 cursor_u64(struct cursor *cursor)
{
    const u8 *bytes = cursor_take(cursor, 1, 8);
    return bytes ? load_u64(bytes, cursor->big_endian) : 0;
}

/* Unsigned LEB128, which is also a protocol buffer's varint. Bits past 64 are dropped. */
static inline u64 cursor_varint(struct cursor *cursor)
{
    u64 value = 0;
    for (unsigned shift = 0;; shift += 7) {
        u8 byte = cursor_u8(cursor);
        if (shift < 64)
            value |= (u64)(byte & 0x7f) << shift;
        if (!(byte & 0x80))
            return value;
    }
}

/* A string that a NUL ends, in place. */
static inline const char *cursor_string(struct cursor *cursor)
{
    size_t length = cursor->left ? strnlen((const char *)cursor->at, cursor->left) : 0;
    const u8 *bytes = cursor_take(cursor, length + 1, 1);
    return bytes ? (const char *)bytes : "";
}

#endif
