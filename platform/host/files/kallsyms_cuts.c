#include "platform/host/files/kallsyms_cuts.h"

#include <string.h>
#include <unistd.h>

#include "platform/host/files/text_lines.h"

enum { READ_SIZE = 65536, BLOCK_SIZE = 1024, TYPE_SIZE = 3 /* " T " */ };

static size_t count_plain_bytes(const char *text, size_t size)
{
    static const char others[] = {'[', '\r', '\0', '\033'};
    for (size_t i = 0; i < sizeof others; i++) {
        const char *found = memchr(text, others[i], size);
        size = found ? (size_t)(found - text) : size;
    }
    return size;
}

/* `text` lies at `offset`, and starts with the last cut or the file. Addresses of one width are in
 * order if their digits are. Returns whether the lines are still tidy at its end. */
static bool cut_text(kallsyms_cuts *cuts, char *text, size_t size, u64 offset)
{
    size_t width = size > 16 && text[8] != ' ' ? 16 : 8;
    const char *last_cut = text, *before = text;
    char *end = text + count_plain_bytes(text, size);
    for (char *line = text, *stop; (stop = memchr(line, '\n', (size_t)(end - line)));
         before = line, line = stop + 1) {
        if ((size_t)(stop - line) <= width + TYPE_SIZE || line[width] != ' ' ||
            line[width + 2] != ' ')
            return false;
        int order = memcmp(line, before, width);
        if (order < 0)
            return false;
        u64 address;
        /* A mapping symbol or local label is left out, so it ends no function. */
        if (order && line - last_cut >= BLOCK_SIZE && !strchr("$. \t", line[width + TYPE_SIZE]) &&
            hexadecimal_field(line, &address)) {
            *ARRAY_PUSH(*cuts) = (struct kallsyms_cut){offset + (u64)(line - text), address};
            last_cut = line;
        }
    }
    return last_cut != text && end == text + size;
}

kallsyms_cuts kallsyms_find_cuts(int fd)
{
    kallsyms_cuts cuts = {0};
    char text[READ_SIZE];
    for (u64 offset = 0;; offset = cuts.items[cuts.count - 1].offset) {
        ssize_t got = pread(fd, text, sizeof text, (off_t)offset);
        if (got <= 0 || !cut_text(&cuts, text, (size_t)got, offset))
            return cuts;
    }
}
