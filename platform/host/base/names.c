#include "platform/host/base/names.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "platform/host/base/memory.h"
#include "platform/host/base/table.h"

struct name {
    u32 number;
    u32 length;
    char text[];
};

static ARRAY(struct name *) names;
static struct table by_hash;

static const char *find_or_add(const char *text, size_t length)
{
    for (u64 key = hash_bytes(text, length);; key++) {
        u32 *slot = table_slot(&by_hash, key);
        if (!*slot) {
            struct name *name = memory_new(1, sizeof *name + length + 1);
            name->number = (u32)names.count;
            name->length = (u32)length;
            memcpy(name->text, text, length);
            *ARRAY_PUSH(names) = name;
            *slot = (u32)names.count;
        }
        const struct name *name = names.items[*slot - 1];
        if (name->length == length && !memcmp(name->text, text, length))
            return name->text;
    }
}

const char *name_intern_length(const char *text, size_t length)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const char *name = find_or_add(text, length);
    pthread_mutex_unlock(&lock);
    return name;
}

const char *name_intern(const char *text)
{
    return name_intern_length(text, strlen(text));
}

u32 name_number(const char *interned)
{
    return ((const struct name *)(const void *)(interned - offsetof(struct name, text)))->number;
}

/* The length of the printable UTF-8 character at `text`, or 0. */
static size_t printable_length(const u8 *text)
{
    static const u32 least[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (*text < 0x80)
        return *text >= ' ' && *text != 0x7f;
    if (*text < 0xc0 || *text >= 0xf8)
        return 0;
    size_t length = 2U + (*text >= 0xe0) + (*text >= 0xf0);
    u32 code = *text & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    bool reorders_lines = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return code < least[length] || code > 0x10ffff || surrogate || reorders_lines ? 0 : length;
}

const char *name_printable(const char *text)
{
    char *clean = memory_resize(NULL, strlen(text) + 1, 4);
    char *end = clean;
    while (*text) {
        size_t length = printable_length((const u8 *)text);
        if (!length)
            end += snprintf(end, 5, "\\x%02x", (u8)*text++);
        while (length--)
            *end++ = *text++;
    }
    const char *name = name_intern_length(clean, (size_t)(end - clean));
    free(clean);
    return name;
}
