#include "platform/host/output/entry_table.h"

#include <string.h>

#include "platform/host/base/parallel.h"
#include "platform/host/base/shortcuts.h"
#include "platform/host/output/cells.h"
#include "platform/host/output/line.h"

enum { PERCENT_WIDTH = 8, NUMBER_WIDTH = 12, LEVEL_INDENT = 3, LONG_TAIL = 200, TAIL_PARTS = 7 };

struct measured_name {
    const char *name;
    size_t length;
    size_t width;
};

struct printer {
    FILE *out; /* or NULL, to keep all in `line` */
    const struct table_layout *layout;
    const u64 *wholes;
    unsigned column_count;
    size_t widths[FIELD_KINDS];
    struct measured_name last_names[FIELD_KINDS]; /* most rows repeat the one above */
    size_t graph_count;
    struct graph graph;
    byte_array line;
};

const char *percent_colour(double percent)
{
    return percent >= 5 ? "\033[31m" : percent > 0.5 ? "\033[32m" : NULL;
}

static bool is_key(enum field field)
{
    return field < FIELD_SELF;
}

static int number_width(enum field field)
{
    return field >= FIELD_SAMPLES ? NUMBER_WIDTH : PERCENT_WIDTH;
}

static const char *title_of(const struct printer *printer, enum field field)
{
    bool beside_children = printer->layout->columns.mask & FIELD_BIT(FIELD_CHILDREN);
    return field == FIELD_SELF && beside_children ? "Self" : field_title(field);
}

static bool is_shown(const struct printer *printer, const struct histogram *histogram,
                     const struct entry *entry)
{
    if (printer->layout->hide_unnamed && histogram->options.keys & FIELD_BIT(FIELD_SYMBOL) &&
        !entry->key.function.name)
        return false;
    for (unsigned i = 0; i < printer->column_count; i++)
        if (percent_of(entry->columns[i].total.period, printer->wholes[i]) >=
            printer->layout->least_percent)
            return true;
    return false;
}

static bool has_graph(const struct printer *printer, const struct histogram *histogram,
                      const struct entry *entry)
{
    return histogram->linked && graph_is_shown(entry, &printer->layout->graph, printer->wholes[0]);
}

static size_t short_length(const char *text)
{
    return *text ? strlen(text) : 0;
}

static const struct measured_name *measure_name(struct printer *printer, enum field field,
                                                const char *name)
{
    struct measured_name *last = &printer->last_names[field];
    if (last->name != name)
        *last = (struct measured_name){name, strlen(name), name_width(name)};
    return last;
}

static void measure(struct printer *printer, const struct histogram *histogram)
{
    const struct fields *columns = &printer->layout->columns;
    for (unsigned i = 0; i < columns->count; i++) {
        enum field field = columns->items[i];
        printer->widths[field] = is_key(field)
                                     ? strlen(field_title(field))
                                     : printer->column_count * (size_t)number_width(field);
    }
    for (size_t row = 0; row < histogram->entries.count; row++) {
        const struct entry *entry = keyset_item(&histogram->entries, row);
        bool shown = is_shown(printer, histogram, entry);
        printer->graph_count += has_graph(printer, histogram, entry);
        for (unsigned i = 0; shown && i < columns->count; i++) {
            enum field field = columns->items[i];
            if (is_key(field)) {
                struct cell cell = cell_of_key(&entry->key, field);
                size_t needed = short_length(cell.before) +
                                measure_name(printer, field, cell.name)->width +
                                short_length(cell.after);
                printer->widths[field] = MAXIMUM(printer->widths[field], needed);
            }
        }
    }
}

static void start_cell(struct printer *printer, bool first)
{
    const char *separator = printer->layout->separator;
    if (!separator)
        put(&printer->line, "  ");
    else if (!first)
        put(&printer->line, separator);
}

static void put_spaces(struct printer *printer, size_t count)
{
    put_aligned(&printer->line, "", 0, count, ' ');
}

static void flush_line(struct printer *printer)
{
    if (printer->line.count)
        fwrite(printer->line.items, 1, printer->line.count, printer->out);
    printer->line.count = 0;
}

static void put_percent(struct printer *printer, double percent, size_t width)
{
    const char *colour = printer->layout->colour ? percent_colour(percent) : NULL;
    char text[32] = "0.00%";
    /* Most rows of a long table are that. */
    size_t length =
        percent < 0.004 ? strlen("0.00%") : (size_t)snprintf(text, sizeof text, "%.2f%%", percent);
    if (colour)
        put(&printer->line, colour);
    put_aligned(&printer->line, text, length, width, ' ');
    if (colour)
        put(&printer->line, PLAIN_COLOUR);
}

static void print_figures(struct printer *printer, const struct entry *entry, enum field field)
{
    for (unsigned i = 0; i < printer->column_count; i++) {
        u64 value = figures_value(&entry->columns[i], field);
        size_t width = printer->layout->separator ? 0 : (size_t)number_width(field) - (i != 0);
        if (i)
            put(&printer->line, " ");
        if (field >= FIELD_SAMPLES)
            put_number(&printer->line, value, 10, width, ' ');
        else
            put_percent(printer, percent_of(value, printer->wholes[i]), width);
    }
}

static void print_key(struct printer *printer, const struct entry *entry, enum field field,
                      bool last)
{
    struct cell cell = cell_of_key(&entry->key, field);
    if (printer->layout->separator) {
        flush_line(printer);
        cell_print_separated(printer->out, &cell, printer->layout->separator);
        return;
    }
    const struct measured_name *name = measure_name(printer, field, cell.name);
    size_t before = short_length(cell.before), after = short_length(cell.after);
    put_bytes(&printer->line, cell.before, before);
    put_bytes(&printer->line, name->name, name->length);
    put_bytes(&printer->line, cell.after, after);
    if (!last)
        put_spaces(printer, printer->widths[field] - before - name->width - after);
}

static void end_row(struct printer *printer, const struct histogram *histogram,
                    const struct entry *entry)
{
    bool graph = has_graph(printer, histogram, entry);
    put(&printer->line, "\n");
    if (graph || (printer->out && printer->line.count >= BUFSIZ))
        flush_line(printer);
    if (graph)
        graph_print(printer->out, &printer->graph, histogram, entry, &printer->layout->graph,
                    printer->wholes[0]);
}

static void end_printer(struct printer *printer)
{
    flush_line(printer);
    graph_free(&printer->graph);
    free(printer->line.items);
}

static void print_titles(const struct printer *printer)
{
    const struct fields *columns = &printer->layout->columns;
    const char *separator = printer->layout->separator;
    for (unsigned i = 0; i < columns->count; i++) {
        enum field field = columns->items[i];
        const char *title = title_of(printer, field);
        int width = (int)printer->widths[field];
        fputs(!i ? "# " : separator ? separator : "  ", printer->out);
        if (separator)
            cell_print_separated(printer->out,
                                 &(struct cell){.name = title + strspn(title, " "), .after = ""},
                                 separator);
        else
            fprintf(printer->out, "%*s", is_key(field) ? -width : width, title);
    }
    for (unsigned i = 0; !separator && i < columns->count; i++) {
        fputs(i ? "  " : "\n# ", printer->out);
        print_repeated(printer->out, '.', printer->widths[columns->items[i]]);
    }
    fputs(separator ? "\n" : "\n#\n", printer->out);
}

/* Some of a table's rows. */
struct part {
    struct printer printer;
    const struct histogram *histogram;
    size_t first;
    size_t end;
};

static void print_part(void *parts, size_t number)
{
    struct part *part = (struct part *)parts + number;
    struct printer *printer = &part->printer;
    const struct histogram *histogram = part->histogram;
    for (size_t row = part->first; row < part->end && !(printer->out && ferror(printer->out));
         row++) {
        const struct entry *entry = histogram->sorted.items[row];
        const struct entry *soon =
            histogram->sorted.items[MINIMUM(row + 8, histogram->sorted.count - 1)];
        __builtin_prefetch(soon);
        __builtin_prefetch(&soon->key.comm);
        __builtin_prefetch(soon->columns);
        if (!is_shown(printer, histogram, entry))
            continue;
        for (unsigned i = 0; i < printer->layout->columns.count; i++) {
            enum field field = printer->layout->columns.items[i];
            start_cell(printer, i == 0);
            if (is_key(field))
                print_key(printer, entry, field, i + 1 == printer->layout->columns.count);
            else
                print_figures(printer, entry, field);
        }
        end_row(printer, histogram, entry);
    }
}

/* The rows after the last graph can be put together while the graphs are worked out. */
static size_t start_of_tail(const struct printer *printer, const struct histogram *histogram)
{
    size_t count = histogram->sorted.count, tail = 0;
    if (!histogram->linked || printer->layout->separator || !shortcut_allowed("table_parts"))
        return count;
    for (size_t graphs = printer->graph_count; graphs; tail++)
        graphs -= has_graph(printer, histogram, histogram->sorted.items[tail]);
    return tail && count - tail >= LONG_TAIL ? tail : count;
}

void entry_table_print(FILE *out, const struct table_layout *layout,
                       const struct histogram *histogram, const u64 *wholes)
{
    struct printer printer = {.out = out,
                              .layout = layout,
                              .wholes = wholes,
                              .column_count = histogram->options.column_count};
    measure(&printer, histogram);
    if (!layout->no_titles)
        print_titles(&printer);
    size_t tail = start_of_tail(&printer, histogram), count = histogram->sorted.count;
    struct part parts[1 + TAIL_PARTS] = {{printer, histogram, 0, tail}};
    printer.out = NULL;
    for (size_t i = 1; i <= TAIL_PARTS; i++)
        parts[i] = (struct part){printer, histogram, parts[i - 1].end,
                                 tail + (count - tail) * i / TAIL_PARTS};
    parallel_run(print_part, parts, tail < count ? LENGTH_OF(parts) : 1);
    for (size_t i = 0; i < LENGTH_OF(parts); i++) {
        parts[i].printer.out = out;
        end_printer(&parts[i].printer);
    }
}

struct hierarchy {
    struct printer printer;
    struct histogram *levels;
    struct fields keys;
    struct fields figures;
    /* For each level, by entry number: the first part on the next level, and the next entry that is
     * part of the same one. */
    const struct entry **first_parts[FIELD_KINDS];
    const struct entry **next_parts[FIELD_KINDS];
};

static size_t full_indent(const struct hierarchy *hierarchy)
{
    return hierarchy->printer.layout->separator ? 0 : (hierarchy->keys.count - 1) * LEVEL_INDENT;
}

static void print_hierarchy_titles(const struct hierarchy *hierarchy)
{
    const struct printer *printer = &hierarchy->printer;
    const char *separator = printer->layout->separator;
    size_t figures_width = full_indent(hierarchy), keys_width = 0;
    fprintf(printer->out, "# %*s", (int)figures_width, "");
    for (unsigned i = 0; i < hierarchy->figures.count; i++) {
        enum field field = hierarchy->figures.items[i];
        int width = separator ? 0 : (int)printer->column_count * number_width(field);
        fprintf(printer->out, "%*s%s", width, title_of(printer, field),
                separator ? separator : "  ");
        figures_width += (size_t)width + (i ? 2 : 0);
    }
    for (unsigned i = 0; i < hierarchy->keys.count; i++) {
        const char *title = field_title(hierarchy->keys.items[i]);
        title += strspn(title, " ");
        fprintf(printer->out, "%s%s", i ? " / " : "", title);
        keys_width += strlen(title) + (i ? 3 : 0);
    }
    if (!separator) {
        fputs("\n# ", printer->out);
        print_repeated(printer->out, '.', figures_width);
        fputs("  ", printer->out);
        print_repeated(printer->out, '.', keys_width);
        fputs("\n#", printer->out);
    }
    putc('\n', printer->out);
}

static void print_level(struct hierarchy *hierarchy, unsigned level, const struct entry *entry)
{
    struct printer *printer = &hierarchy->printer;
    if (!is_shown(printer, &hierarchy->levels[level], entry))
        return;
    put_spaces(printer, level * LEVEL_INDENT);
    for (unsigned i = 0; i < hierarchy->figures.count; i++) {
        start_cell(printer, i == 0);
        print_figures(printer, entry, hierarchy->figures.items[i]);
    }
    put_spaces(printer, full_indent(hierarchy));
    start_cell(printer, false);
    print_key(printer, entry, hierarchy->keys.items[level], true);
    end_row(printer, &hierarchy->levels[level], entry);
    for (const struct entry *part = hierarchy->first_parts[level][entry->number]; part;
         part = hierarchy->next_parts[level + 1][part->number])
        print_level(hierarchy, level + 1, part);
}

static void link_level(struct hierarchy *hierarchy, unsigned level)
{
    const struct histogram *histogram = &hierarchy->levels[level];
    hierarchy->first_parts[level] = memory_new(histogram->entries.count, sizeof(struct entry *));
    hierarchy->next_parts[level] = memory_new(histogram->entries.count, sizeof(struct entry *));
    for (size_t i = histogram->sorted.count; level && i--;) {
        const struct entry *part = histogram->sorted.items[i];
        u32 parent = histogram_parent(&hierarchy->levels[level - 1], part)->number;
        hierarchy->next_parts[level][part->number] = hierarchy->first_parts[level - 1][parent];
        hierarchy->first_parts[level - 1][parent] = part;
    }
}

void entry_table_print_hierarchy(FILE *out, const struct table_layout *layout,
                                 struct histogram *levels, const u64 *wholes)
{
    struct hierarchy hierarchy = {.printer = {.out = out,
                                              .layout = layout,
                                              .wholes = wholes,
                                              .column_count = levels->options.column_count},
                                  .levels = levels};
    fields_add_all(&hierarchy.keys, &layout->columns, KEY_FIELDS);
    fields_add_all(&hierarchy.figures, &layout->columns, ~KEY_FIELDS);
    for (unsigned level = 0; level < hierarchy.keys.count; level++)
        link_level(&hierarchy, level);
    if (!layout->no_titles)
        print_hierarchy_titles(&hierarchy);
    for (size_t i = 0; i < levels->sorted.count; i++)
        print_level(&hierarchy, 0, levels->sorted.items[i]);
    for (unsigned level = 0; level < hierarchy.keys.count; level++) {
        free(hierarchy.first_parts[level]);
        free(hierarchy.next_parts[level]);
    }
    end_printer(&hierarchy.printer);
}
