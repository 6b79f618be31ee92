/* Builds lines of text in a byte array, for output so long that printf would take most of the
 * command's time. */
#ifndef HOST_LINE_H
#define HOST_LINE_H

#include "platform/host/output/bytes.h"

static inline void put(byte_array *bytes, const char *string)
{
    put_bytes(bytes, string, strlen(string));
}

static inline void put_aligned(byte_array *bytes, const char *string, size_t length, size_t width,
                               char fill)
{
    size_t padding = width > length ? width - length : 0;
    u8 *at = bytes_extend(bytes, padding + length);
    memset(at, fill, padding);
    memcpy(at + padding, string, length);
}

static inline void put_number(byte_array *bytes, u64 value, unsigned base, size_t width, char fill)
{
    char digits[24];
    char *at = digits + sizeof digits;
    do
        *--at = "0123456789abcdef"[value % base];
    while (value /= base);
    put_aligned(bytes, at, (size_t)(digits + sizeof digits - at), width, fill);
}

#endif
