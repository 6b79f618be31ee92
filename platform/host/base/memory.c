#define _DEFAULT_SOURCE
#include "platform/host/base/memory.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "platform/common/message.h"

enum { LARGE_BLOCK = 3 << 20 };

static void *checked(void *block)
{
    if (!block) {
        message("out of memory; close other programs, or give a shorter capture");
        exit(STATUS_FAILED);
    }
    return block;
}

void memory_keep_compact(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
}

void *memory_new(size_t count, size_t size)
{
    return checked(calloc(MAXIMUM(count, 1), MAXIMUM(size, 1)));
}

/* Faults on small pages would be a fifth of a large report's time. */
static void *on_large_pages(void *block, size_t size)
{
#ifdef MADV_HUGEPAGE
    if (size >= LARGE_BLOCK) {
        size_t into_page = (size_t)block % (size_t)sysconf(_SC_PAGESIZE);
        madvise((u8 *)block - into_page, into_page + size, MADV_HUGEPAGE);
    }
#endif
    return block;
}

void *memory_resize(void *block, size_t count, size_t size)
{
    size_t bytes;
    bool overflow = __builtin_mul_overflow(count, size, &bytes);
    return on_large_pages(checked(overflow ? NULL : realloc(block, MAXIMUM(bytes, 1))), bytes);
}

void *memory_cleared(size_t count, size_t size)
{
    void *volatile block = memory_resize(NULL, count, size); /* or it would become calloc() */
    return memset(block, 0, count * size);
}

void *memory_copy(const void *bytes, size_t size)
{
    void *copy = memory_resize(NULL, size, 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *memory_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *string = memory_new(size, 1);
    va_start(arguments, format);
    vsnprintf(string, size, format, arguments);
    va_end(arguments);
    return string;
}

void *memory_grow(void *block, size_t *capacity, size_t wanted, size_t size)
{
    *capacity = MAXIMUM(wanted, *capacity * 2 + 4);
    return memory_resize(block, *capacity, size);
}
