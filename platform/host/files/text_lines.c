#include "platform/host/files/text_lines.h"

#include <string.h>

enum { LONGEST_LINE = 4096, BLOCK_SIZE = 65536 };

static void remove_colour_codes(char *line)
{
    for (char *code = line; (code = strchr(code, '\033'));) {
        size_t size = code[1] == '[' ? 2 + strspn(code + 2, "0123456789;?") : 0;
        size += code[size] != '\0';
        memmove(code, code + size, strlen(code + size) + 1);
    }
}

static char *clean_line(char *line, char *end)
{
    while (end > line && is_blank(end[-1]))
        end--;
    *end = '\0';
    remove_colour_codes(line);
    while (is_blank(*line) || (u8)*line >= 0x80)
        line++;
    return line;
}

/* Returns the new size. */
static size_t clean_block(char *block, size_t size)
{
    size_t kept = 0;
    if (!memchr(block, '\r', size) && !memchr(block, '\0', size))
        return size;
    for (size_t i = 0; i < size; i++)
        if (block[i])
            block[kept++] = (char)(block[i] == '\r' ? '\n' : block[i]);
    return kept;
}

char *each_line_within(char *text, size_t size, line_taker *take, void *context)
{
    char *end = text + size;
    for (char *stop; (stop = memchr(text, '\n', (size_t)(end - text))); text = stop + 1)
        take(context, clean_line(text, stop));
    return text;
}

void each_text_line(FILE *file, line_taker *take, void *context)
{
    char text[LONGEST_LINE + BLOCK_SIZE + 1];
    size_t held = 0;
    for (size_t got; (got = fread(text + held, 1, BLOCK_SIZE, file));) {
        char *end = text + held + clean_block(text + held, got);
        char *line = each_line_within(text, (size_t)(end - text), take, context);
        held = MINIMUM((size_t)(end - line), (size_t)LONGEST_LINE);
        memmove(text, line, held);
    }
    take(context, clean_line(text, text + held));
}

/* Three times as quick as text_number(), which shows on the whole of kallsyms. */
char *hexadecimal_field(char *text, u64 *value)
{
    static const u8 digits[256] = {
        ['0'] = 1, 2,  3,  4,  5,  6,          7,  8,  9,  10, ['A'] = 11,
        12,        13, 14, 15, 16, ['a'] = 11, 12, 13, 14, 15, 16};
    if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X'))
        text += 2;
    char *end = text;
    u64 number = 0;
    for (u64 digit; (digit = digits[(u8)*end]); end++)
        number = number * 16 + digit - 1;
    *value = number;
    return end > text && end - text <= 16 && is_blank(*end) ? skip_blanks(end) : NULL;
}
