#include "platform/host/symbols/lines.h"

#include <stdio.h>

#include "platform/host/base/names.h"
#include "platform/host/files/regular.h"

/* Above this, llvm-symbolizer's speed outweighs its slow start. */
enum { LARGE_DEBUG_FILE = 32 << 20, DEEPEST_INLINING = 256 };

/* Each answer is the address, and then two lines a frame. Only the next address shows where one
 * ends, so a last question is added, and the rest of its answer is passed over the next time. */
struct answering {
    struct lines *lines;
    struct line_query *queries;
    size_t count;
    size_t started;
    const char *function; /* NULL unless the next line is its place */
};

/* "PATH:LINE", perhaps with " (discriminator N)". */
static void add_frame(struct answering *answering, char *place)
{
    struct line_query *query = &answering->queries[answering->started - 1];
    char *colon = strrchr(place, ':');
    u64 line = 0;
    if (!colon || query->count == DEEPEST_INLINING)
        return;
    *colon = '\0';
    text_number(colon + 1, 10, &line);
    if (!query->count && (!*place || !strcmp(place, "??")))
        return;
    bool named = strcmp(answering->function, "??") != 0;
    if (named)
        demangler_want(answering->lines->demangler, answering->function);
    *ARRAY_PUSH(answering->lines->frames) =
        (struct source_frame){named ? answering->function : NULL, name_printable(place),
                              name_printable(path_last_part(place)), (u32)line};
    query->count++;
}

static bool take_line(void *context, char *line)
{
    struct answering *answering = context;
    if (answering->function) {
        add_frame(answering, line);
        answering->function = NULL;
    } else if (text_after(line, "0x")) {
        if (answering->started == answering->count)
            return false;
        answering->queries[answering->started++].first = (u32)answering->lines->frames.count;
    } else if (answering->started) {
        answering->function = name_intern(line);
    }
    return true;
}

static struct tool *start_program(const char *program, const struct elf *elf, struct error *error)
{
    /* Each section of a module counts from 0, and only addr2line can be told which is meant. */
    const char *last = elf->type == ELF_RELOCATABLE ? "--section=.text" : NULL;
    if (strcmp(program, "llvm-symbolizer") != 0)
        return tool_start((const char *[]){program, "-afi", "-e", elf->path, last, NULL}, error);
    return tool_start((const char *[]){program, "--output-style=GNU", "--no-demangle",
                                       "--addresses", "--inlines", "-e", elf->path, NULL},
                      error);
}

static struct tool *start_tool(const struct elf *elf, struct error *error)
{
    const char *cross = tool_for_target("addr2line");
    if (cross)
        return start_program(cross, elf, error);
    if (elf->type == ELF_RELOCATABLE)
        return start_program("addr2line", elf, error);
    bool large = elf->size > LARGE_DEBUG_FILE;
    struct tool *tool = start_program(large ? "llvm-symbolizer" : "addr2line", elf, error);
    tool = tool ? tool : start_program(large ? "addr2line" : "llvm-symbolizer", elf, error);
    if (!tool)
        error_set(error, "neither addr2line (binutils) nor llvm-symbolizer is installed");
    return tool;
}

static void stop_tool(struct line_tool *entry)
{
    if (entry->tool)
        tool_finish(entry->tool, &(struct error){0});
}

/* Moves the file's tool to the front, starting it in place of the last if need be. */
static struct tool **tool_for(struct lines *lines, const struct elf *elf, struct error *error)
{
    size_t at = 0;
    while (at + 1 < LINES_MOST_TOOLS && lines->tools[at].elf != elf)
        at++;
    struct line_tool entry = lines->tools[at];
    if (entry.elf != elf) {
        stop_tool(&entry);
        entry = (struct line_tool){elf, start_tool(elf, error)};
    }
    memmove(lines->tools + 1, lines->tools, at * sizeof entry);
    lines->tools[0] = entry;
    return &lines->tools[0].tool;
}

static bool can_ask_about(const struct lines *lines, const struct elf *elf)
{
    for (size_t i = 0; i < lines->failed.count; i++)
        if (lines->failed.items[i] == elf)
            return false;
    return elf->mapped && elf_has_section(elf, ".debug_line");
}

static void ask(struct lines *lines, struct line_query *queries, size_t count)
{
    const struct elf *elf = queries->binary->debug;
    if (!can_ask_about(lines, elf))
        return;
    const struct elf_section *text = elf_section_named(elf, ".text");
    u64 origin = elf->type == ELF_RELOCATABLE && text ? text->address
                                                      : binary_shift_of(queries->binary, elf);
    tool_output question = {0};
    for (size_t i = 0; i <= count; i++) {
        char line[24];
        u64 address = queries[MINIMUM(i, count - 1)].address - origin;
        tool_add_line(&question, text_format(line, sizeof line, "0x%llx", address));
    }
    struct error error;
    struct tool **tool = tool_for(lines, elf, &error);
    struct answering answering = {lines, queries, count, 0, NULL};
    if (!*tool) {
        files_note(lines->demangler->files, "no source lines: %s", error.message);
    } else if (!tool_ask(tool, &question, take_line, &answering, &error)) {
        files_note(lines->demangler->files, "no source lines for %s: %s", elf->path, error.message);
    }
    if (!*tool)
        *ARRAY_PUSH(lines->failed) = elf;
    free(question.items);
}

static int compare_queries(const void *left, const void *right)
{
    const struct line_query *a = left;
    const struct line_query *b = right;
    return a->binary != b->binary ? COMPARE((size_t)a->binary, (size_t)b->binary)
                                  : COMPARE(a->address, b->address);
}

void lines_find(struct lines *lines, struct line_query *queries, size_t count)
{
    size_t known = lines->frames.count;
    if (count)
        qsort(queries, count, sizeof *queries, compare_queries);
    for (size_t first = 0, after = 0; first < count; first = after) {
        while (after < count && queries[after].binary == queries[first].binary)
            after++;
        ask(lines, queries + first, after - first);
    }
    for (size_t i = known; i < lines->frames.count; i++) {
        struct source_frame *frame = &lines->frames.items[i];
        if (frame->function)
            frame->function = demangler_get(lines->demangler, frame->function);
    }
}

void lines_free(struct lines *lines)
{
    for (size_t i = 0; i < LINES_MOST_TOOLS; i++)
        stop_tool(&lines->tools[i]);
    free(lines->frames.items);
    free(lines->failed.items);
}
