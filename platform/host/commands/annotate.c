#include <string.h>

#include "platform/common/message.h"
#include "platform/host/base/names.h"
#include "platform/host/commands/reading.h"
#include "platform/host/output/annotation.h"
#include "platform/host/output/pager.h"
#include "platform/host/symbols/disassembly.h"
#include "platform/host/symbols/lines.h"

enum { MOST_SUGGESTED = 5 };

/* The samples at one place. */
struct hit {
    u64 offset;
    struct weight weight;
};

struct sampled_function {
    const struct symbol *symbol;
    struct weight weight;
    ARRAY(struct hit) hits; /* by offset; kept only if it has the wanted name */
};

struct annotate {
    struct reading reading;
    struct filter filter;
    const char *wanted; /* interned */
    bool show_samples;
    bool no_source;
    ARRAY(struct sampled_function) functions; /* busiest first */
    struct demangler demangler;
    struct lines lines;
};

enum { OPTION_SYMBOL, OPTION_SAMPLES, OPTION_NO_SOURCE };

static bool set_option(void *settings, unsigned index, const char *value, struct error *error)
{
    struct annotate *annotate = settings;
    (void)error;
    if (index == OPTION_SYMBOL)
        annotate->wanted = name_printable(value);
    annotate->show_samples |= index == OPTION_SAMPLES;
    annotate->no_source |= index == OPTION_NO_SOURCE;
    return true;
}

static const struct option_group annotate_options = {
    "-s, --symbol=SYMBOL\tthe function, as report names it or mangled\n"
    "-n, --show-nr-samples\tshow numbers of samples in place of percentages\n"
    "--no-source\tshow only the instructions\n"
    "--stdio\n",
    set_option};

static int compare_hits(const void *a, const void *b)
{
    return COMPARE(((const struct hit *)a)->offset, ((const struct hit *)b)->offset);
}

static int compare_functions(const void *left, const void *right)
{
    const struct sampled_function *a = left;
    const struct sampled_function *b = right;
    return a->weight.period != b->weight.period ? COMPARE(b->weight.period, a->weight.period)
                                                : COMPARE(a->symbol->number, b->symbol->number);
}

static void gather(struct annotate *annotate, u32 event)
{
    const struct tally *tally = &annotate->reading.tally;
    struct session *session = &annotate->reading.session;
    const struct stacks *stacks = &session->profile.stacks;
    struct table positions = {0};
    for (size_t i = 0; i < tally->rows.count; i++) {
        const struct tally_row *row = &tally->rows.items[i];
        u32 location = stacks->nodes.items[row->stack].location;
        const struct place *place = &stacks->locations.items[location].place;
        const struct symbol *symbol = symbols_at(session->symbols, location);
        if (!symbol || tally_context(tally, row->context)->event != event ||
            !filter_code(&annotate->filter, place->dso, symbol->name))
            continue;
        u32 *position = table_slot(&positions, symbol->number);
        if (!*position) {
            *ARRAY_PUSH(annotate->functions) = (struct sampled_function){.symbol = symbol};
            *position = (u32)annotate->functions.count;
        }
        struct sampled_function *function = &annotate->functions.items[*position - 1];
        weight_add(&function->weight, row->weight);
        if (symbol->name == annotate->wanted || symbol->linked == annotate->wanted)
            *ARRAY_PUSH(function->hits) = (struct hit){place->offset, row->weight};
    }
    table_free(&positions);
    for (size_t i = 0; i < annotate->functions.count; i++)
        ARRAY_SORT(annotate->functions.items[i].hits, compare_hits);
    ARRAY_SORT(annotate->functions, compare_functions);
}

static void add_sources(struct annotate *annotate, struct binary *binary,
                        struct annotated_instruction *instructions, size_t count)
{
    struct line_query *queries = memory_new(count, sizeof *queries);
    for (size_t i = 0; i < count; i++)
        queries[i] = (struct line_query){binary, instructions[i].address, (u32)i, 0, 0};
    lines_find(&annotate->lines, queries, count);
    if (!elf_has_section(binary->debug, ".debug_line"))
        files_note(annotate->demangler.files, "no source lines: %s has none; build it with -g",
                   binary->debug->path);
    for (size_t i = 0; i < count; i++)
        if (queries[i].count && annotate->lines.frames.items[queries[i].first].line)
            instructions[queries[i].location].source =
                &annotate->lines.frames.items[queries[i].first];
    free(queries);
}

/* `shift` turns a place's offset into an address. */
static struct annotated_instruction *weigh(const disassembly *code,
                                           const struct sampled_function *function, u64 shift)
{
    struct annotated_instruction *instructions = memory_new(code->count, sizeof *instructions);
    for (size_t i = 0; i < code->count; i++)
        instructions[i] = (struct annotated_instruction){.address = code->items[i].address,
                                                         .text = code->items[i].text};
    for (size_t i = 0, at = 0; i < function->hits.count; i++) {
        while (at + 1 < code->count &&
               code->items[at + 1].address <= function->hits.items[i].offset + shift)
            at++;
        weight_add(&instructions[at].weight, function->hits.items[i].weight);
    }
    return instructions;
}

static bool annotate_function(struct annotate *annotate, const struct sampled_function *sampled,
                              struct annotation *annotation, FILE *out, struct error *error)
{
    const struct symbol *symbol = sampled->symbol;
    struct binary *binary = files_binary(annotation->files, symbol->dso);
    struct function function;
    u64 address;
    if (!binary || !binary_address(binary, sampled->hits.items->offset, &address) ||
        !binary_function(binary, address, &function))
        return error_set(error, "%s",
                         symbol->dso->kind == DSO_JIT ? "generated code is not recorded"
                         : symbol->dso->kind == DSO_KERNEL
                             ? "give the kernel's image with --vmlinux"
                             : "give a --sysroot that holds that file");
    disassembly code = {0};
    if (!disassemble(binary, &function, &annotate->demangler, &code, error))
        return false;
    struct annotated_instruction *instructions =
        weigh(&code, sampled, address - sampled->hits.items->offset);
    if (!annotate->no_source)
        add_sources(annotate, binary, instructions, code.count);
    annotation->symbol = symbol;
    annotation->weight = sampled->weight;
    annotation->instructions = instructions;
    annotation->count = code.count;
    annotation_print(out, annotation);
    free(instructions);
    free(code.items);
    return true;
}

/* Lists the busiest functions whose names hold `part`. */
static bool suggest(const struct annotate *annotate, const char *part, struct text *text)
{
    for (size_t i = 0, count = 0; i < annotate->functions.count && count < MOST_SUGGESTED; i++) {
        const char *name = annotate->functions.items[i].symbol->name;
        if (strstr(name, part))
            text_printf(text, "%s%s", count++ ? ", " : "", name);
    }
    return text->length;
}

static int explain_no_match(const struct annotate *annotate)
{
    char names[1024];
    struct text text = {.buffer = names, .capacity = sizeof names};
    if (suggest(annotate, annotate->wanted, &text))
        message("no sampled function is named '%s'; try %s", annotate->wanted, names);
    else if (suggest(annotate, "", &text))
        message("no sampled function is named '%s'; the busiest are %s", annotate->wanted, names);
    else if (annotate->reading.tally.rows.count && !annotate->filter.any)
        message("no sample is in a function whose name is known");
    else
        reading_explain_nothing(&annotate->reading);
    return STATUS_FAILED;
}

/* Static functions, overloads and several files may share the name. */
static int annotate_all(struct annotate *annotate)
{
    struct session *session = &annotate->reading.session;
    u32 event = session_main_event(session);
    FILE *out = NULL;
    int status = STATUS_FAILED;
    gather(annotate, event);
    for (size_t i = 0; i < annotate->functions.count; i++) {
        const struct symbol *symbol = annotate->functions.items[i].symbol;
        if (!annotate->functions.items[i].hits.count)
            continue;
        struct error error;
        struct annotation annotation = {.event = session->profile.events.items[event].name,
                                        .whole = reading_whole(&annotate->reading, event),
                                        .show_samples = annotate->show_samples,
                                        .files = session->options.files};
        out = out ? out : pager_open();
        if (annotate_function(annotate, &annotate->functions.items[i], &annotation, out, &error))
            status = STATUS_OK;
        else
            message("cannot show %s in %s: %s", symbol->name, symbol->dso->name, error.message);
    }
    if (!out)
        return explain_no_match(annotate);
    pager_close(out);
    return status;
}

extern const struct command annotate_command;

static int run_annotate(char **arguments)
{
    struct annotate annotate = {.reading.filter = &annotate.filter,
                                .reading.session.options.untimed = true,
                                .lines.demangler = &annotate.demangler};
    struct session *session = &annotate.reading.session;
    char **operands = options_parse(
        &annotate_command, (void *[]){&annotate, session, session, &annotate.filter}, arguments);
    int status = STATUS_FAILED;
    if (*operands && !annotate.wanted)
        annotate.wanted = name_printable(*operands++);
    if (!annotate.wanted || *operands) {
        message("name one function to annotate, in quotes if it has spaces; `report` lists them");
        status = STATUS_WRONG_CALL;
    } else if (reading_open(&annotate.reading)) {
        annotate.demangler.files = session->options.files;
        while (reading_next(&annotate.reading, 1))
            continue;
        status = session->profile.failed ? STATUS_FAILED : annotate_all(&annotate);
    }
    lines_free(&annotate.lines);
    demangler_free(&annotate.demangler);
    for (size_t i = 0; i < annotate.functions.count; i++)
        free(annotate.functions.items[i].hits.items);
    free(annotate.functions.items);
    filter_free(&annotate.filter);
    return reading_close(&annotate.reading, status);
}

const struct command annotate_command = {
    "annotate",
    "SYMBOL",
    "show a function's samples against its source lines and instructions",
    OPERANDS_MIXED,
    run_annotate,
    {&annotate_options, &input_options, &sample_options, &filter_options}};
