#include "platform/host/files/symbol_list.h"

#include <string.h>

#include "platform/host/base/names.h"
#include "platform/host/files/text_lines.h"

enum { MOST_NAME_BYTES = 1 << 30 };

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
