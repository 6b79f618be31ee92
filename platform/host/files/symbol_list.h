/* Symbols that come as a plain list: carried in a capture, or read from a JIT's perf-PID.map or
 * from a copy of the board's /proc/kallsyms. Each struct owns its memory, and is empty as zeroes.
 */
#ifndef HOST_SYMBOL_LIST_H
#define HOST_SYMBOL_LIST_H

#include <stdio.h>

#include "platform/host/machine/dso.h"

struct listed_symbol {
    u64 start;
    u32 size;
    u32 name; /* a position in `names`, so later symbols have higher ones */
};

struct symbol_list {
    ARRAY(struct listed_symbol) symbols;
    ARRAY(char) names;
    ARRAY(u64) reaches; /* beside the symbols, for the search; made again when they have grown */
    bool unsorted;
};

void symbol_list_add(struct symbol_list *list, u64 start, u64 size, const char *name);
void symbol_list_sort(struct symbol_list *list);
/* Of several symbols around the address, the last added wins. */
bool symbol_list_find(struct symbol_list *list, u64 address, struct carried_symbol *symbol);
void symbol_list_read_jit_map(struct symbol_list *list, FILE *file);
void symbol_list_free(struct symbol_list *list);

#endif
