/* Integer types that print with the same format on every target, and the few libc routines that a
 * freestanding compiler requires anyway. */
#ifndef CORE_TYPES_H
#define CORE_TYPES_H

#include <stdbool.h>
#include <stddef.h>

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef signed char s8;
typedef short s16;
typedef int s32;
typedef long long s64;

#define PERFLET_VERSION "0.1.0"

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MINIMUM(a, b) ((a) < (b) ? (a) : (b))
#define MAXIMUM(a, b) ((a) > (b) ? (a) : (b))
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

#define bytes_copy __builtin_memcpy
#define bytes_move __builtin_memmove
#define bytes_fill __builtin_memset
#define bytes_compare __builtin_memcmp

#endif
