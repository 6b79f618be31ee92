#include "platform/host/output/graph_text.h"

#include <string.h>

#include "platform/host/output/cells.h"

#define MARGIN "            "
#define BAR "|          "
#define NO_BAR "           "

struct printer {
    FILE *out;
    const struct graph_style *style;
    const struct branch *branches;
    size_t branch_count;
    u64 whole;
    ARRAY(char) indent;
};

bool parse_percent(const char *text, double *percent, struct error *error)
{
    char *end;
    *percent = strtod(text, &end);
    return (end != text && !end[*end == '%'] && *percent >= 0 && *percent <= 100) ||
           error_set(error, "give a percentage from 0 to 100");
}

static bool parse_word(struct graph_style *style, const char *word, unsigned *numbers,
                       struct error *error)
{
    static const char *const words[] = {"graph",    "fractal", "flat",    "folded", "none",
                                        "caller",   "callee",  "percent", "period", "count",
                                        "function", "srcline", "address"};
    enum { FIRST_ORDER = 5, FIRST_VALUE = 7, FIRST_KEY = 10 };
    if (strchr(".0123456789", *word))
        return (*numbers)++ ? option_number(word, 0, 1000000, &style->most_paths, error)
                            : parse_percent(word, &style->threshold, error);
    unsigned at = 0;
    while (at < LENGTH_OF(words) && !text_after(words[at], word))
        at++;
    if (at < FIRST_ORDER)
        style->form = (enum graph_form)at;
    else if (at < FIRST_VALUE)
        style->order = (enum graph_order)(ORDER_CALLER + at - FIRST_ORDER);
    else if (at < FIRST_KEY)
        style->value = (enum graph_value)(at - FIRST_VALUE);
    else if (at < LENGTH_OF(words))
        style->by_line = at != FIRST_KEY;
    else
        return error_set(error,
                         "unknown word '%s'; give graph, fractal, flat, folded or none; a least "
                         "percentage; a most number of paths; caller or callee; function or "
                         "srcline; percent, period or count",
                         word);
    return true;
}

bool graph_style_parse(struct graph_style *style, const char *list, struct error *error)
{
    char *copy = memory_printf("%s", list);
    char *state = NULL;
    unsigned numbers = 0;
    bool good = true;
    for (char *word = strtok_r(copy, ", ", &state); good && word;
         word = strtok_r(NULL, ", ", &state))
        good = parse_word(style, word, &numbers, error);
    free(copy);
    return good;
}

static void print_value(const struct printer *printer, struct weight weight, u64 whole)
{
    if (printer->style->value == VALUE_PERCENT)
        fprintf(printer->out, "%.2f%%", percent_of(weight.period, whole));
    else
        fprintf(printer->out, "%llu",
                printer->style->value == VALUE_PERIOD ? weight.period : weight.samples);
}

static void print_frame(const struct printer *printer, const struct frame *frame)
{
    struct cell cell = cell_of_function(&frame->function);
    if (printer->style->form == GRAPH_FOLDED && strchr(cell.name, ';'))
        cell_print_separated(printer->out, &cell, ";");
    else
        cell_print(printer->out, &cell);
    if (frame->line)
        fprintf(printer->out, " %s", frame->line);
}

static void indent_by(struct printer *printer, const char *more)
{
    while (*more)
        *ARRAY_PUSH(printer->indent) = *more++;
}

static void start_line(const struct printer *printer, const char *text)
{
    fwrite(printer->indent.items, 1, printer->indent.count, printer->out);
    fputs(text, printer->out);
}

/* The one fork that all of a branch's paths take, or NULL. */
static const struct branch *only_fork(const struct printer *printer, const struct branch *branch)
{
    const struct branch *fork = &printer->branches[branch->first_fork];
    return branch->fork_count && fork->weight.samples == branch->weight.samples ? fork : NULL;
}

static void print_forks(struct printer *printer, const struct branch *branch);

/* Continues the current line with the branch, and ends where its paths part. */
static void print_run(struct printer *printer, const struct branch *branch, const char *indent)
{
    size_t outer = printer->indent.count;
    indent_by(printer, indent);
    for (const struct branch *next = branch; next; next = only_fork(printer, branch)) {
        if (next != branch)
            start_line(printer, "");
        branch = next;
        print_frame(printer, branch->frame);
        putc('\n', printer->out);
    }
    print_forks(printer, branch);
    printer->indent.count = outer;
}

static void start_fork(const struct printer *printer, bool last, struct weight weight, u64 whole)
{
    start_line(printer, BAR "\n");
    start_line(printer, last ? " --" : "|--");
    print_value(printer, weight, whole);
    fputs("--", printer->out);
}

static void print_forks(struct printer *printer, const struct branch *branch)
{
    bool fractal = printer->style->form == GRAPH_FRACTAL;
    struct weight rest = weight_less(branch->weight, branch->ending);
    u64 whole = fractal ? rest.period : printer->whole;
    u32 most = printer->style->most_paths;
    u32 count = most ? MINIMUM(most, branch->fork_count) : branch->fork_count;
    for (u32 i = 0; i < count; i++) {
        const struct branch *fork = &printer->branches[branch->first_fork + i];
        rest = weight_less(rest, fork->weight);
        bool last = i + 1 == count && !(fractal && rest.samples);
        start_fork(printer, last, fork->weight, whole);
        print_run(printer, fork, last ? NO_BAR : BAR);
    }
    if (fractal && count && rest.samples) {
        start_fork(printer, true, rest, whole);
        fputs("[...]\n", printer->out);
    }
}

static void print_tree(struct printer *printer, const struct entry *entry)
{
    const struct branch *root = printer->branches, *trunk = only_fork(printer, root);
    if (printer->style->omit_entry && trunk && !trunk->frame->line &&
        !memcmp(&trunk->frame->function, &entry->key.function, sizeof entry->key.function)) {
        root = trunk;
        trunk = only_fork(printer, root);
    }
    indent_by(printer, MARGIN);
    if (trunk) {
        start_line(printer, "|\n");
        start_line(printer, "---");
        print_run(printer, trunk, "   ");
    } else {
        print_forks(printer, root);
    }
    putc('\n', printer->out);
}

static void print_path(const struct printer *printer, const struct branch *branch)
{
    bool folded = printer->style->form == GRAPH_FOLDED;
    if (branch->from)
        print_path(printer, &printer->branches[branch->from]);
    fputs(!folded ? "\n                " : branch->from ? ";" : " ", printer->out);
    print_frame(printer, branch->frame);
}

static int compare_endings(const void *left, const void *right)
{
    const struct branch *a = *(const struct branch *const *)left;
    const struct branch *b = *(const struct branch *const *)right;
    return a->ending.period != b->ending.period ? COMPARE(b->ending.period, a->ending.period)
                                                : COMPARE(a, b);
}

static void print_paths(const struct printer *printer)
{
    const struct graph_style *style = printer->style;
    bool folded = style->form == GRAPH_FOLDED;
    ARRAY(const struct branch *) ends = {0};
    for (size_t i = 1; i < printer->branch_count; i++) {
        struct weight ending = printer->branches[i].ending;
        if (ending.samples && percent_of(ending.period, printer->whole) >= style->threshold)
            *ARRAY_PUSH(ends) = &printer->branches[i];
    }
    ARRAY_SORT(ends, compare_endings);
    for (size_t i = 0; i < ends.count && (!style->most_paths || i < style->most_paths); i++) {
        fputs(folded ? "" : NO_BAR, printer->out);
        print_value(printer, ends.items[i]->ending, printer->whole);
        print_path(printer, ends.items[i]);
        fputs(folded ? "\n" : "\n\n", printer->out);
    }
    free(ends.items);
}

bool graph_is_shown(const struct entry *entry, const struct graph_style *style, u64 whole)
{
    return style->form == GRAPH_FRACTAL ||
           percent_of(entry->columns[0].total.period, whole) >= style->threshold;
}

void graph_print(FILE *out, struct graph *graph, const struct histogram *histogram,
                 const struct entry *entry, const struct graph_style *style, u64 whole)
{
    graph_build(graph, histogram, entry,
                &(struct graph_options){.outermost_first = style->order == ORDER_CALLER,
                                        .by_line = style->by_line,
                                        .relative = style->form == GRAPH_FRACTAL,
                                        .threshold = style->threshold,
                                        .whole = whole});
    struct printer printer = {.out = out,
                              .style = style,
                              .branches = graph->branches.items,
                              .branch_count = graph->branches.count,
                              .whole = whole};
    if (style->form == GRAPH_FLAT || style->form == GRAPH_FOLDED)
        print_paths(&printer);
    else if (printer.branches->fork_count)
        print_tree(&printer, entry);
    free(printer.indent.items);
}
