#include "platform/host/files/symbol_list.h"

#include <ctype.h>
#include <string.h>

#include "core/text.h"
#include "platform/host/base/names.h"

enum { MOST_OVERLAPS = 64, LONGEST_LINE = 4095, MOST_NAME_BYTES = 1 << 30 };

void symbol_list_add(struct symbol_list *list, u64 start, u64 size, const char *name)
{
    size_t length = strlen(name) + 1;
    size_t count = list->symbols.count;
    if (list->names.count > MOST_NAME_BYTES)
        return;
    list->unsorted |= count && list->symbols.items[count - 1].start > start;
    *ARRAY_PUSH(list->symbols) =
        (struct listed_symbol){start, (u32)MINIMUM(size, ~0U), (u32)list->names.count};
    ARRAY_RESERVE(list->names, list->names.count + length);
    memcpy(list->names.items + list->names.count, name, length);
    list->names.count += length;
}

static int compare_symbols(const void *left, const void *right)
{
    const struct listed_symbol *a = left;
    const struct listed_symbol *b = right;
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(a->name, b->name);
}

void symbol_list_sort(struct symbol_list *list)
{
    if (list->unsorted)
        ARRAY_SORT(list->symbols, compare_symbols);
    list->unsorted = false;
}

bool symbol_list_find(struct symbol_list *list, u64 address, struct carried_symbol *symbol)
{
    symbol_list_sort(list);
    const struct listed_symbol *symbols = list->symbols.items;
    const struct listed_symbol *best = NULL;
    size_t after = 0;
    for (size_t end = list->symbols.count; after < end;) {
        size_t middle = after + (end - after) / 2;
        if (symbols[middle].start <= address)
            after = middle + 1;
        else
            end = middle;
    }
    for (size_t i = after; i-- > 0 && after - i <= MOST_OVERLAPS;)
        if (address - symbols[i].start < symbols[i].size && (!best || symbols[i].name > best->name))
            best = &symbols[i];
    if (best)
        *symbol = (struct carried_symbol){best->start, best->size,
                                          name_intern(list->names.items + best->name)};
    return best;
}

static char *clean_line(char *line, size_t length)
{
    while (length && isspace((u8)line[length - 1]))
        length--;
    line[length] = '\0';
    for (char *code = line; (code = strchr(code, '\033'));) {
        size_t size = code[1] == '[' ? 2 + strspn(code + 2, "0123456789;?") : 0;
        size += code[size] != '\0';
        memmove(code, code + size, strlen(code + size) + 1);
    }
    return line + strspn(line, " \t\xef\xbb\xbf\xff\xfe");
}

void each_text_line(FILE *file, void (*take)(void *context, char *line), void *context)
{
    char line[LONGEST_LINE + 1];
    size_t length = 0;
    for (int byte = 0; byte != EOF;) {
        byte = getc_unlocked(file);
        if (byte == '\n' || byte == '\r' || byte == EOF) {
            take(context, clean_line(line, length));
            length = 0;
        } else if (byte && length < LONGEST_LINE) {
            line[length++] = (char)byte;
        }
    }
}

char *hexadecimal_field(char *text, u64 *value)
{
    if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X'))
        text += 2;
    char *end = (char *)text_number(text, 16, value);
    return end && (*end == ' ' || *end == '\t') ? end + strspn(end, " \t") : NULL;
}

static void take_jit_line(void *list, char *line)
{
    u64 start;
    u64 size;
    if ((line = hexadecimal_field(line, &start)) && (line = hexadecimal_field(line, &size)))
        symbol_list_add(list, start, size, line);
}

void symbol_list_read_jit_map(struct symbol_list *list, FILE *file)
{
    each_text_line(file, take_jit_line, list);
}

void symbol_list_free(struct symbol_list *list)
{
    free(list->symbols.items);
    free(list->names.items);
}
