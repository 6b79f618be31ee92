/* Builds binary output in a growing array, little-endian. The caller frees `items`. */
#ifndef HOST_BYTES_H
#define HOST_BYTES_H

#include <string.h>

#include "platform/host/base/memory.h"

typedef ARRAY(u8) byte_array;

/* Returns the new bytes, for the caller to fill. */
static inline u8 *bytes_extend(byte_array *array, size_t size)
{
    ARRAY_RESERVE(*array, array->count + size + 1);
    array->count += size;
    return array->items + array->count - size;
}

static inline void put_bytes(byte_array *array, const void *bytes, size_t size)
{
    if (size)
        memcpy(bytes_extend(array, size), bytes, size);
}

static inline void put_zeroes(byte_array *array, size_t size)
{
    memset(bytes_extend(array, size), 0, size);
}

static inline void store_number(u8 *at, u64 value, size_t size)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < size; i++)
        at[i] = (u8)(value >> 8 * i);
}

static inline void put_u16(byte_array *array, u64 value)
{
    store_number(bytes_extend(array, 2), value, 2);
}

static inline void put_u32(byte_array *array, u64 value)
{
    store_number(bytes_extend(array, 4), value, 4);
}

static inline void put_u64(byte_array *array, u64 value)
{
    store_number(bytes_extend(array, 8), value, 8);
}

/* With its NUL. */
static inline void put_string(byte_array *array, const char *string)
{
    put_bytes(array, string, strlen(string) + 1);
}

#endif
