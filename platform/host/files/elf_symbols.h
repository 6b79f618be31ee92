/* The symbol tables of an ELF file, which must outlive them. */
#ifndef HOST_ELF_SYMBOLS_H
#define HOST_ELF_SYMBOLS_H

#include "platform/host/files/elf.h"

enum symbol_type { SYMBOL_LABEL, SYMBOL_OBJECT, SYMBOL_FUNCTION, SYMBOL_INDIRECT = 10 };
enum symbol_binding { BINDING_LOCAL, BINDING_GLOBAL, BINDING_WEAK };

struct elf_symbol {
    u64 value;
    u64 size;
    u32 name;
    u16 section;
    u8 type;
    u8 binding;
    u8 other;
};

/* All zeroes is an empty one. */
struct symbol_table {
    const struct elf *elf;
    struct elf_range entries;
    struct elf_range names;
    size_t count;
};

struct symbol_table elf_full_symbols(const struct elf *elf);
/* Found through the dynamic segment if there is no section table. */
struct symbol_table elf_dynamic_symbols(const struct elf *elf);

/* All zeroes if there is no such entry. */
struct elf_symbol symbol_table_at(const struct symbol_table *table, u64 index);
void symbol_table_each(const struct symbol_table *table,
                       void (*visit)(void *context, const struct elf_symbol *symbol),
                       void *context);
/* Interned; "" if it is not there. */
const char *symbol_table_name(const struct symbol_table *table, u32 name);
bool symbol_table_name_starts(const struct symbol_table *table, u32 name, const char *prefix);
/* The value of the defined symbol with this name; 0 if there is none. */
u64 symbol_table_value(const struct symbol_table *table, const char *name);

#endif
