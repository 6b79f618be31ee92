#include "platform/host/output/change_table.h"

#include <math.h>
#include <string.h>

#include "platform/host/output/entry_table.h"

enum { FIGURE_WIDTH = 9, COUNT_WIDTH = 18 };

struct printer {
    FILE *out;
    const struct change_layout *layout;
    bool row_started;
    size_t widths[FIELD_KINDS];
};

struct cell change_cell(const struct entry *entry, enum field key)
{
    struct cell cell = cell_of_key(&entry->key, key);
    if (key == FIELD_DSO && !entry->key.function.dso_name)
        cell.name = entry->dso->name;
    return cell;
}

double change_growth(const struct change *change)
{
    if (change->before > 0)
        return 100 * (change->after - change->before) / change->before;
    return change->after > 0 ? INFINITY : 0;
}

/* A negative width aligns to the left. */
static void print_cell(struct printer *printer, struct cell cell, int width)
{
    const char *separator = printer->layout->separator;
    if (printer->row_started)
        fputs(separator ? separator : "  ", printer->out);
    printer->row_started = true;
    if (separator) {
        cell_print_separated(printer->out, &cell, separator);
        return;
    }
    size_t padding = (size_t)abs(width) - MINIMUM(cell_width(&cell), (size_t)abs(width));
    print_repeated(printer->out, ' ', width > 0 ? padding : 0);
    cell_print(printer->out, &cell);
    print_repeated(printer->out, ' ', width < 0 ? padding : 0);
}

static void print_text(struct printer *printer, const char *text, int width)
{
    print_cell(printer, (struct cell){.name = text, .after = ""}, width);
}

static void start_row(struct printer *printer, bool titles)
{
    fputs(titles ? "# " : printer->layout->separator ? "" : "  ", printer->out);
    printer->row_started = false;
}

static void print_delta(struct printer *printer, double delta, bool noise)
{
    bool coloured = printer->layout->colour && !noise;
    struct cell cell = {.name = "", .after = noise ? "~" : printer->layout->separator ? "" : " "};
    if (isinf(delta))
        strcpy(cell.before, "new");
    else
        snprintf(cell.before, sizeof cell.before, "%+.2f%%", delta);
    fputs(!coloured ? "" : delta > 0 ? "\033[31m" : "\033[32m", printer->out);
    print_cell(printer, cell, FIGURE_WIDTH);
    fputs(coloured ? PLAIN_COLOUR : "", printer->out);
}

static void print_change(struct printer *printer, const struct change *change)
{
    char text[32];
    snprintf(text, sizeof text, "%.2f%%", change->before);
    print_text(printer, text, FIGURE_WIDTH);
    print_delta(printer, change->after - change->before, change->noise);
}

static bool is_shown(const struct change_layout *layout, const struct entry_change *change)
{
    return MAXIMUM(change->total.before, change->total.after) >= layout->least_percent;
}

static void measure(struct printer *printer, const struct changes *changes)
{
    const struct fields *keys = &printer->layout->keys;
    for (unsigned i = 0; i + 1 < keys->count; i++) {
        size_t width = strlen(field_title(keys->items[i]));
        for (size_t row = 0; row < changes->entries.count; row++) {
            struct cell cell = change_cell(changes->entries.items[row].entry, keys->items[i]);
            if (is_shown(printer->layout, &changes->entries.items[row]))
                width = MAXIMUM(width, cell_width(&cell));
        }
        printer->widths[keys->items[i]] = width;
    }
}

static void print_heading(struct printer *printer, const char *event, const struct changes *changes)
{
    static const char *const titles[] = {"Baseline", "Delta", "Children", "Delta"};
    const struct change_layout *layout = printer->layout;
    const struct weight *wholes = changes->wholes;
    fprintf(printer->out,
            "# Event '%s'\n# Samples: %llu -> %llu\n"
            "# Event count (approx.): %llu -> %llu (%+.2f%%%s)\n"
            "# Each Delta is in points of %s; ~ marks one within sampling noise.\n#\n",
            event, wholes[OLD].samples, wholes[NEW].samples, wholes[OLD].period, wholes[NEW].period,
            change_growth(&changes->whole), changes->whole.noise ? "~" : "",
            changes->absolute ? "the old total" : "each capture's own total");
    start_row(printer, true);
    for (size_t i = 0; i < (layout->accumulated ? 4U : 2U); i++)
        print_text(printer, titles[i], FIGURE_WIDTH);
    for (unsigned i = 0; i < layout->keys.count; i++)
        print_text(printer, field_title(layout->keys.items[i]),
                   -(int)printer->widths[layout->keys.items[i]]);
    fputs(layout->separator ? "\n" : "\n#\n", printer->out);
}

void change_table_print(FILE *out, const struct change_layout *layout, const char *event,
                        const struct changes *changes)
{
    struct printer printer = {.out = out, .layout = layout};
    measure(&printer, changes);
    print_heading(&printer, event, changes);
    for (size_t row = 0; row < changes->entries.count; row++) {
        const struct entry_change *change = &changes->entries.items[row];
        if (!is_shown(layout, change))
            continue;
        start_row(&printer, false);
        print_change(&printer, &change->self);
        if (layout->accumulated)
            print_change(&printer, &change->total);
        for (unsigned i = 0; i < layout->keys.count; i++)
            print_cell(&printer, change_cell(change->entry, layout->keys.items[i]),
                       -(int)printer.widths[layout->keys.items[i]]);
        putc('\n', out);
    }
    putc('\n', out);
}

static void print_count(struct printer *printer, const struct count_change *count, enum side side)
{
    char text[400];
    snprintf(text, sizeof text, "%.*f", count->unit ? 2 : 0,
             side == OLD ? count->change.before : count->change.after);
    print_text(printer, count->counted[side] ? text : "<not counted>", COUNT_WIDTH);
}

void change_table_print_counts(FILE *out, const struct change_layout *layout,
                               const struct count_change *counts, size_t count, bool repeated)
{
    enum { UNIT_WIDTH = 6 };
    struct printer printer = {.out = out, .layout = layout};
    fputs(repeated ? "# ~ marks a change within the spread of the runs.\n#\n"
                   : "# Single runs do not tell their noise; record both with -r for that.\n#\n",
          out);
    start_row(&printer, true);
    print_text(&printer, "Baseline", COUNT_WIDTH);
    print_text(&printer, "New", COUNT_WIDTH);
    print_text(&printer, "Unit", -UNIT_WIDTH);
    print_text(&printer, "Change", FIGURE_WIDTH);
    print_text(&printer, "Event", 0);
    fputs(layout->separator ? "\n" : "\n#\n", out);
    for (const struct count_change *row = counts; row < counts + count; row++) {
        start_row(&printer, false);
        print_count(&printer, row, OLD);
        print_count(&printer, row, NEW);
        print_text(&printer, row->unit ? row->unit : "", -UNIT_WIDTH);
        if (row->counted[OLD] && row->counted[NEW])
            print_delta(&printer, change_growth(&row->change), row->change.noise);
        else
            print_text(&printer, "", FIGURE_WIDTH);
        print_text(&printer, row->event, 0);
        putc('\n', out);
    }
}
