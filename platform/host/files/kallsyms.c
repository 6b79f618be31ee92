#include "platform/host/files/kallsyms.h"

#include <string.h>

#include "platform/host/base/names.h"

enum { SMALLEST_PAGE = 4096 };

struct part {
    const char *name; /* interned: "[module]", or "" for the kernel itself */
    struct symbol_list list;
};

struct kallsyms {
    ARRAY(struct part) parts;
    struct table by_name; /* positions plus one */
    bool hidden;          /* addresses of zero were seen */
};

static struct symbol_list *list_named(struct kallsyms *kallsyms, const char *name)
{
    if (!*name && kallsyms->parts.count && !*kallsyms->parts.items[0].name)
        return &kallsyms->parts.items[0].list;
    name = name_intern(name);
    u32 *position = table_slot(&kallsyms->by_name, name_number(name));
    if (!*position) {
        *ARRAY_PUSH(kallsyms->parts) = (struct part){.name = name};
        *position = (u32)kallsyms->parts.count;
    }
    return &kallsyms->parts.items[*position - 1].list;
}

/* Of aliases the last names the code, which __sched_text_start and its like must not. */
static bool marks_section_at_function(const struct symbol_list *list, u64 address, const char *name)
{
    size_t count = list->symbols.count;
    const struct listed_symbol *last = count ? &list->symbols.items[count - 1] : NULL;
    return last && last->start == address && last->size && text_past(name, "_text_");
}

/* Until the list is whole, a size only says whether the symbol starts code. The others are kept
 * because they end it. */
static void take_line(void *context, char *line)
{
    struct kallsyms *kallsyms = context;
    u64 address;
    char *type = hexadecimal_field(line, &address);
    if (!type || !*type || !is_blank(type[1]))
        return;
    char *name = skip_blanks(type + 1);
    char *module = strchr(name, '[');
    for (char *end = module; end && is_blank(end[-1]);)
        *--end = '\0';
    kallsyms->hidden |= !address;
    if (!address || *name == '$' || (name[0] == '.' && name[1] == 'L'))
        return;
    bool code = (*type | ' ') == 't' || (*type | ' ') == 'w';
    if (name[0] == '_' && name[1] == 'e' &&
        (!strcmp(name, "_etext") || !strcmp(name, "_einittext")))
        code = false;
    struct symbol_list *list = list_named(kallsyms, module ? module : "");
    if (!marks_section_at_function(list, address, name))
        symbol_list_add(list, address, code, code ? name : "");
}

static void give_sizes(struct symbol_list *list)
{
    symbol_list_sort(list);
    struct listed_symbol *symbols = list->symbols.items;
    size_t count = list->symbols.count;
    u64 end = count ? (symbols[count - 1].start | (SMALLEST_PAGE - 1)) + 1 : 0;
    for (size_t i = count; i--;) {
        if (i + 1 < count && symbols[i + 1].start != symbols[i].start)
            end = symbols[i + 1].start;
        symbols[i].size = symbols[i].size ? (u32)MINIMUM(end - symbols[i].start, ~0U) : 0;
    }
}

struct kallsyms *kallsyms_read(FILE *file, struct error *error)
{
    struct kallsyms *kallsyms = memory_new(1, sizeof *kallsyms);
    each_text_line(file, take_line, kallsyms);
    for (size_t i = 0; i < kallsyms->parts.count; i++)
        give_sizes(&kallsyms->parts.items[i].list);
    if (kallsyms->parts.count)
        return kallsyms;
    error_set(error, "%s",
              kallsyms->hidden
                  ? "all its addresses are zero; copy it as root, with kernel.kptr_restrict below 2"
                  : "it lists no symbols; it should be a copy of the board's /proc/kallsyms");
    kallsyms_free(kallsyms);
    return NULL;
}

static bool find_slide(const struct symbol_list *list, const struct dso *dso, u64 *slide)
{
    *slide = 0;
    if (dso->kind == DSO_KERNEL && (!dso->reference || !*dso->reference || !dso->base))
        return true;
    for (size_t i = 0; i < list->symbols.count; i++) {
        const struct listed_symbol *symbol = &list->symbols.items[i];
        /* A module's code starts on the page of its first function. On s390 it may start earlier,
         * so there the list is trusted only where it needs no moving. */
        if (dso->kind == DSO_MODULE && symbol->size) {
            *slide = (dso->base / SMALLEST_PAGE - symbol->start / SMALLEST_PAGE) * SMALLEST_PAGE;
            return !*slide || !text_after(dso->capture->properties[PROPERTY_ARCH], "s390");
        }
        if (dso->kind == DSO_KERNEL && !strcmp(list->names.items + symbol->name, dso->reference)) {
            *slide = dso->base - symbol->start;
            return *slide % SMALLEST_PAGE == 0;
        }
    }
    return false;
}

/* Symbols that the capture carries tell another build from the right one. */
static bool agrees_with_capture(struct symbol_list *list, const struct dso *dso, u64 slide)
{
    const struct dso *kernel = dso->kernel ? dso->kernel : dso;
    for (size_t i = 0; i < kernel->symbols.count; i++) {
        struct carried_symbol listed;
        u64 start = kernel->symbols.items[i].start - slide;
        if (symbol_list_find(list, start, &listed) && listed.start != start)
            return false;
    }
    return true;
}

struct symbol_list *kallsyms_for(const struct kallsyms *kallsyms, const struct dso *dso, u64 *slide,
                                 bool *stale)
{
    const char *name = dso->kind == DSO_MODULE ? dso->name : name_intern("");
    u32 position = table_get(&kallsyms->by_name, name_number(name));
    struct symbol_list *list = position ? &kallsyms->parts.items[position - 1].list : NULL;
    *stale = list && !(find_slide(list, dso, slide) && agrees_with_capture(list, dso, *slide));
    return *stale ? NULL : list;
}

void kallsyms_free(struct kallsyms *kallsyms)
{
    if (!kallsyms)
        return;
    for (size_t i = 0; i < kallsyms->parts.count; i++)
        symbol_list_free(&kallsyms->parts.items[i].list);
    free(kallsyms->parts.items);
    table_free(&kallsyms->by_name);
    free(kallsyms);
}
