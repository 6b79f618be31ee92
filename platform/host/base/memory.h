/* The host's heap. Running out ends the program with a message, so callers never see NULL. */
#ifndef HOST_MEMORY_H
#define HOST_MEMORY_H

#include <stdlib.h>

#include "core/types.h"

#define NEVER_NULL __attribute__((returns_nonnull))

/* For a command whose arrays only grow: glibc would keep their old places, for blocks that never
 * come. */
void memory_keep_compact(void);
/* Zeroed. */
void *memory_new(size_t count, size_t size) NEVER_NULL;
/* The same, for an array that will be used all over: a page that is first read and then written
 * would cost two faults. */
void *memory_cleared(size_t count, size_t size) NEVER_NULL;
void *memory_resize(void *block, size_t count, size_t size) NEVER_NULL;
void *memory_copy(const void *bytes, size_t size) NEVER_NULL;
char *memory_printf(const char *format, ...) PRINTF_LIKE(1) NEVER_NULL;

/* A growing array; all zeroes is an empty one, and free(array.items) ends it. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* Makes room for `wanted` items; new room is not zeroed. */
#define ARRAY_RESERVE(array, wanted)                                                               \
    ((void)((wanted) > (array).capacity                                                            \
                ? (array).items = memory_grow((array).items, &(array).capacity, (wanted),          \
                                              sizeof *(array).items)                               \
                : NULL))
/* Appends an item, and gives a pointer to it for the caller to fill. */
#define ARRAY_PUSH(array) (ARRAY_RESERVE(array, (array).count + 1), &(array).items[(array).count++])
#define ARRAY_SORT(array, compare)                                                                 \
    ((array).count ? qsort((array).items, (array).count, sizeof *(array).items, compare) : (void)0)

void *memory_grow(void *block, size_t *capacity, size_t wanted, size_t size) NEVER_NULL;

/* For qsort callbacks. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
