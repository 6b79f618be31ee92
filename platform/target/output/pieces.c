#include "platform/target/output/pieces.h"

#include <unistd.h>

#include "platform/target/files.h"

enum { NUMBER_DIGITS = 6 };

char *piece_name(char name[CAPTURE_PATH_SIZE], const char *path, u32 number)
{
    return text_format(name, CAPTURE_PATH_SIZE, "%s.%0*u", path, NUMBER_DIGITS, number);
}

/* Removes the pieces up to `doomed` and returns the highest number. */
static u32 walk(const char *path, u32 doomed)
{
    const char *base = path;
    for (const char *next = path; *next; next++)
        if (*next == '/')
            base = next + 1;

    struct file_reader folder;
    u32 last = 0;
    reader_open(&folder, "%.*s.", (int)(base - path), path);
    for (const char *rest; (rest = reader_name(&folder));) {
        char name[CAPTURE_PATH_SIZE];
        u32 number;
        rest = text_after(rest, base);
        const char *end = rest && *rest == '.' ? text_decimal(rest + 1, &number) : NULL;
        if (!end || *end || end - rest <= NUMBER_DIGITS || number >> 31)
            continue;
        last = MAXIMUM(last, number);
        if (number <= doomed)
            unlink(piece_name(name, path, number));
    }
    return last;
}

u32 pieces_find_last(const char *path)
{
    return walk(path, 0);
}

void pieces_trim(const char *path, u32 last, u32 keep)
{
    if (keep && last > keep)
        walk(path, last - keep);
}
