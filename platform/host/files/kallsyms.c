#include "platform/host/files/kallsyms.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/host/base/names.h"
#include "platform/host/base/search.h"
#include "platform/host/base/shortcuts.h"
#include "platform/host/files/kallsyms_cuts.h"
#include "platform/host/files/symbol_list.h"
#include "platform/host/files/text_lines.h"

/* The symbols of the kernel itself or of one module. */
struct kallsyms_part {
    int fd;
    kallsyms_cuts cuts;          /* none for a module */
    struct symbol_list **blocks; /* the one before each cut; NULL until it is wanted */
    struct symbol_list rest;
};

struct kallsyms {
    ARRAY(struct kallsyms_part) parts; /* the kernel's first */
    struct table by_name;              /* of "[module]": positions plus one */
    bool hidden;                       /* addresses of zero were seen */
};

struct line {
    u64 address;
    bool code;
    const char *name;
    const char *module; /* or NULL */
};

static struct symbol_list *list_of_module(struct kallsyms *kallsyms, const char *module)
{
    u32 *position = table_slot(&kallsyms->by_name, name_number(name_intern(module)));
    if (!*position) {
        *ARRAY_PUSH(kallsyms->parts) = (struct kallsyms_part){.fd = -1};
        *position = (u32)kallsyms->parts.count;
    }
    return &kallsyms->parts.items[*position - 1].rest;
}

/* Of aliases the last names the code, which __sched_text_start and its like must not. */
static bool marks_section_at_function(const struct symbol_list *list, u64 address, const char *name)
{
    size_t count = list->symbols.count;
    const struct listed_symbol *last = count ? &list->symbols.items[count - 1] : NULL;
    return last && last->start == address && last->size && text_past(name, "_text_");
}

static bool parse_line(char *text, struct line *line)
{
    char *type = hexadecimal_field(text, &line->address);
    if (!type || !*type || !is_blank(type[1]))
        return false;
    char *name = skip_blanks(type + 1);
    char *module = strchr(name, '[');
    for (char *end = module; end && is_blank(end[-1]);)
        *--end = '\0';
    line->name = name;
    line->module = module;
    line->code = ((*type | ' ') == 't' || (*type | ' ') == 'w') && strcmp(name, "_etext") != 0 &&
                 strcmp(name, "_einittext") != 0;
    return *name != '$' && !(name[0] == '.' && name[1] == 'L');
}

/* Until the list is whole, a size only says whether the symbol starts code. The others are kept
 * because they end it. */
static void add_line(struct symbol_list *list, const struct line *line)
{
    if (line->address && !marks_section_at_function(list, line->address, line->name))
        symbol_list_add(list, line->address, line->code, line->code ? line->name : "");
}

static void take_block_line(void *list, char *text)
{
    struct line line;
    if (parse_line(text, &line))
        add_line(list, &line);
}

static void take_line(void *context, char *text)
{
    struct kallsyms *kallsyms = context;
    struct line line;
    if (!parse_line(text, &line))
        return;
    kallsyms->hidden |= !line.address;
    if (line.address)
        add_line(line.module ? list_of_module(kallsyms, line.module) : &kallsyms->parts.items->rest,
                 &line);
}

/* The last symbol runs to `end`, or if that is 0 to the end of its page. */
static void give_sizes(struct symbol_list *list, u64 end)
{
    symbol_list_sort(list);
    struct listed_symbol *symbols = list->symbols.items;
    size_t count = list->symbols.count;
    if (count && !end)
        end = (symbols[count - 1].start | (SMALLEST_PAGE - 1)) + 1;
    for (size_t i = count; i--;) {
        if (i + 1 < count && symbols[i + 1].start != symbols[i].start)
            end = symbols[i + 1].start;
        symbols[i].size = symbols[i].size ? (u32)MINIMUM(end - symbols[i].start, ~0U) : 0;
    }
}

/* The number of cuts stands for the rest. */
static struct symbol_list *block_at(struct kallsyms_part *part, size_t number)
{
    if (number == part->cuts.count)
        return &part->rest;
    if (part->blocks[number])
        return part->blocks[number];
    struct symbol_list *list = part->blocks[number] = memory_new(1, sizeof *list);
    const struct kallsyms_cut *cut = &part->cuts.items[number];
    u64 start = number ? cut[-1].offset : 0;
    char *text = memory_new((size_t)(cut->offset - start) + 1, 1);
    ssize_t got = pread(part->fd, text, (size_t)(cut->offset - start), (off_t)start);
    each_line_within(text, got > 0 ? (size_t)got : 0, take_block_line, list);
    give_sizes(list, cut->address);
    free(text);
    return list;
}

static void leave_blocks_unread(struct kallsyms_part *kernel, FILE *file)
{
    struct stat status;
    if (fstat(fileno(file), &status) || !S_ISREG(status.st_mode))
        return;
    kernel->fd = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
    kernel->cuts = kallsyms_find_cuts(kernel->fd);
    kernel->blocks = memory_new(kernel->cuts.count, sizeof(struct symbol_list *));
    if (kernel->cuts.count)
        fseeko(file, (off_t)kernel->cuts.items[kernel->cuts.count - 1].offset, SEEK_SET);
}

static struct kallsyms *read_parts(FILE *file, bool in_blocks)
{
    struct kallsyms *kallsyms = memory_new(1, sizeof *kallsyms);
    *ARRAY_PUSH(kallsyms->parts) = (struct kallsyms_part){.fd = -1};
    if (in_blocks)
        leave_blocks_unread(kallsyms->parts.items, file);
    each_text_line(file, take_line, kallsyms);
    for (size_t i = 0; i < kallsyms->parts.count; i++)
        give_sizes(&kallsyms->parts.items[i].rest, 0);
    return kallsyms;
}

static bool rest_follows_blocks(const struct kallsyms_part *part)
{
    return !part->cuts.count ||
           (part->rest.symbols.count &&
            part->rest.symbols.items->start == part->cuts.items[part->cuts.count - 1].address);
}

struct kallsyms *kallsyms_read(FILE *file, struct error *error)
{
    struct kallsyms *kallsyms = read_parts(file, shortcut_allowed("kallsyms_blocks"));
    if (!rest_follows_blocks(kallsyms->parts.items)) {
        kallsyms_free(kallsyms);
        rewind(file);
        kallsyms = read_parts(file, false);
    }
    if (kallsyms->parts.count > 1 || kallsyms->parts.items->rest.symbols.count)
        return kallsyms;
    error_set(error, "%s",
              kallsyms->hidden
                  ? "all its addresses are zero; copy it as root, with kernel.kptr_restrict below 2"
                  : "it lists no symbols; it should be a copy of the board's /proc/kallsyms");
    kallsyms_free(kallsyms);
    return NULL;
}

static u64 cut_address(const void *part, size_t position)
{
    return ((const struct kallsyms_part *)part)->cuts.items[position].address;
}

bool kallsyms_find(struct kallsyms_part *part, u64 address, struct carried_symbol *symbol)
{
    size_t number = search_count_up_to(part, part->cuts.count, cut_address, address);
    return symbol_list_find(block_at(part, number), address, symbol);
}

/* The first function, or the first of this name; NULL if there is none. */
static const struct listed_symbol *first_function(struct kallsyms_part *part, const char *name)
{
    for (size_t number = 0; number <= part->cuts.count; number++) {
        const struct symbol_list *list = block_at(part, number);
        for (size_t i = 0; i < list->symbols.count; i++) {
            const struct listed_symbol *symbol = &list->symbols.items[i];
            if (symbol->size && (!name || !strcmp(list->names.items + symbol->name, name)))
                return symbol;
        }
    }
    return NULL;
}

static bool find_slide(struct kallsyms_part *part, const struct dso *dso, u64 *slide)
{
    bool kernel = dso->kind == DSO_KERNEL;
    *slide = 0;
    if (kernel && (!dso->reference || !*dso->reference || !dso->base))
        return true;
    const struct listed_symbol *symbol = first_function(part, kernel ? dso->reference : NULL);
    if (!symbol)
        return false;
    if (kernel) {
        *slide = dso->base - symbol->start;
        return *slide % SMALLEST_PAGE == 0;
    }
    /* A module's code starts on the page of its first function. On s390 it may start earlier, so
     * there the list is trusted only where it needs no moving. */
    *slide = (dso->base / SMALLEST_PAGE - symbol->start / SMALLEST_PAGE) * SMALLEST_PAGE;
    return !*slide || !text_after(dso->capture->properties[PROPERTY_ARCH], "s390");
}

/* Symbols that the capture carries tell another build from the right one. */
static bool agrees_with_capture(struct kallsyms_part *part, const struct dso *dso, u64 slide)
{
    const struct dso *kernel = dso_symbol_holder(dso);
    for (size_t i = 0; i < kernel->symbols.count; i++) {
        struct carried_symbol listed;
        u64 start = kernel->symbols.items[i].start - slide;
        if (kallsyms_find(part, start, &listed) && listed.start != start)
            return false;
    }
    return true;
}

struct kallsyms_part *kallsyms_for(const struct kallsyms *kallsyms, const struct dso *dso,
                                   u64 *slide, bool *stale)
{
    u32 position =
        dso->kind == DSO_MODULE ? table_get(&kallsyms->by_name, name_number(dso->name)) : 1;
    struct kallsyms_part *part = position ? &kallsyms->parts.items[position - 1] : NULL;
    bool listed = part && part->rest.symbols.count;
    *stale = listed && !(find_slide(part, dso, slide) && agrees_with_capture(part, dso, *slide));
    return listed && !*stale ? part : NULL;
}

static void free_part(struct kallsyms_part *part)
{
    for (size_t i = 0; i < part->cuts.count; i++) {
        if (part->blocks[i])
            symbol_list_free(part->blocks[i]);
        free(part->blocks[i]);
    }
    if (part->fd >= 0)
        close(part->fd);
    free(part->blocks);
    free(part->cuts.items);
    symbol_list_free(&part->rest);
}

void kallsyms_free(struct kallsyms *kallsyms)
{
    if (!kallsyms)
        return;
    for (size_t i = 0; i < kallsyms->parts.count; i++)
        free_part(&kallsyms->parts.items[i]);
    free(kallsyms->parts.items);
    table_free(&kallsyms->by_name);
    free(kallsyms);
}
