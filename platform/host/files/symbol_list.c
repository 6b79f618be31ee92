#include "platform/host/files/symbol_list.h"

#include <string.h>

#include "platform/host/base/names.h"

enum { LONGEST_LINE = 4096, BLOCK_SIZE = 65536, MOST_NAME_BYTES = 1 << 30 };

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

/* The sorted symbols are a binary tree, each range of them rooted at its middle. Returns the
 * highest address in any from `first` up to `end`. */
static u64 note_reaches(struct symbol_list *list, size_t first, size_t end)
{
    if (first == end)
        return 0;
    size_t middle = first + (end - first) / 2;
    const struct listed_symbol *symbol = &list->symbols.items[middle];
    u64 own = symbol->size ? symbol->start + MINIMUM(symbol->size - 1ULL, ~symbol->start) : 0;
    u64 lower = note_reaches(list, first, middle), upper = note_reaches(list, middle + 1, end);
    return list->reaches.items[middle] = MAXIMUM(own, MAXIMUM(lower, upper));
}

/* `best` unless a later symbol in the range holds the address. */
static const struct listed_symbol *latest_around(const struct symbol_list *list, size_t first,
                                                 size_t end, u64 address,
                                                 const struct listed_symbol *best)
{
    while (first < end) {
        size_t middle = first + (end - first) / 2;
        const struct listed_symbol *symbol = &list->symbols.items[middle];
        if (list->reaches.items[middle] < address)
            break;
        if (symbol->start > address) {
            end = middle;
            continue;
        }
        if (address - symbol->start < symbol->size && (!best || symbol->name > best->name))
            best = symbol;
        best = latest_around(list, first, middle, address, best);
        first = middle + 1;
    }
    return best;
}

bool symbol_list_find(struct symbol_list *list, u64 address, struct carried_symbol *symbol)
{
    size_t count = list->symbols.count;
    if (list->reaches.count != count) {
        symbol_list_sort(list);
        ARRAY_RESERVE(list->reaches, count);
        list->reaches.count = count;
        note_reaches(list, 0, count);
    }
    const struct listed_symbol *best = latest_around(list, 0, count, address, NULL);
    if (best)
        *symbol = (struct carried_symbol){best->start, best->size,
                                          name_intern(list->names.items + best->name)};
    return best;
}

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

void each_text_line(FILE *file, void (*take)(void *context, char *line), void *context)
{
    char text[LONGEST_LINE + BLOCK_SIZE + 1];
    size_t held = 0;
    for (size_t got; (got = fread(text + held, 1, BLOCK_SIZE, file));) {
        char *line = text;
        char *end = text + held + clean_block(text + held, got);
        for (char *stop; (stop = memchr(line, '\n', (size_t)(end - line))); line = stop + 1)
            take(context, clean_line(line, stop));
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
    free(list->reaches.items);
}
