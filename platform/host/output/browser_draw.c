/* Puts a browser on the screen. */
#include <string.h>

#include "platform/host/output/browser.h"
#include "platform/host/output/cells.h"
#include "platform/host/output/entry_table.h"
#include "platform/host/output/pager.h"
#include "platform/host/output/terminal.h"

#define BOLD "\033[1m"
#define REVERSE "\033[7m"

/* Rows that are not entries: the status, the titles and the keys. */
enum { FRAME_ROWS = 3, WIDEST_KEY = 24 };

static const char *const help[] = {
    "Up Down PgUp PgDn Home End, j k   move",
    "Enter, e    show or hide the entry's callers",
    "c           show callees instead, or callers again",
    "s           sort by accumulated share, by self share or by name",
    "v           list functions, processes, threads or files",
    "/           show only entries that hold some text",
    "z           zoom into the entry's busiest process, or back out",
    "Esc         clear the filter, then the zoom",
    "Tab         go to the next event",
    "p, Space    pause the view; samples are still read",
    "q           quit"};

struct screen {
    struct screen_size size;
    unsigned row;
    size_t room; /* left on the row */
    size_t widths[FIELD_KINDS];
};

static void start_row(struct screen *screen, const char *style)
{
    printf("\033[%u;1H\033[0m\033[2K%s", ++screen->row, style);
    screen->room = screen->size.columns;
}

/* As many characters as fit, and at most `most`. Returns how many. */
static size_t put_within(struct screen *screen, const char *text, size_t most)
{
    size_t count = 0, length = 0;
    most = MINIMUM(most, screen->room);
    for (; text[length]; length++) {
        bool starts_character = (text[length] & 0xc0) != 0x80;
        if (starts_character && count == most)
            break;
        count += starts_character;
    }
    fwrite(text, 1, length, stdout);
    screen->room -= count;
    return count;
}

static void put(struct screen *screen, const char *text)
{
    put_within(screen, text, screen->room);
}

static void pad(struct screen *screen, size_t count)
{
    count = MINIMUM(count, screen->room);
    print_repeated(stdout, ' ', count);
    screen->room -= count;
}

static void put_cell(struct screen *screen, const struct cell *cell, size_t width)
{
    pad(screen, 2);
    width -= put_within(screen, cell->before, width);
    width -= put_within(screen, cell->name, width);
    width -= put_within(screen, cell->after, width);
    pad(screen, width);
}

static void put_percent(struct screen *screen, double percent, bool coloured)
{
    const char *colour = coloured ? percent_colour(percent) : NULL;
    char text[32];
    snprintf(text, sizeof text, "%9.2f%%", percent);
    fputs(colour ? colour : "", stdout);
    put(screen, text);
    fputs(colour ? PLAIN_COLOUR : "", stdout);
}

static void draw_status(struct screen *screen, const struct browser *browser)
{
    static const char *const orders[BROWSER_ORDERS] = {"children", "self", "name"};
    const struct profile *profile = browser->profile;
    const struct event *event = &profile->events.items[browser->event];
    char buffer[400];
    struct text text = {.buffer = buffer, .capacity = sizeof buffer};
    u64 lost = 0;
    for (size_t i = 0; i < profile->captures.count; i++)
        lost += profile->captures.items[i]->lost;
    text_printf(&text, "[%s] %s: %llu samples, %llu lost; by %s",
                browser->paused ? "paused" : browser->state, event->name, event->samples, lost,
                orders[browser->order]);
    if (browser->zoomed)
        text_printf(&text, "; process %d %s", (s32)browser->zoomed_pid, browser->zoomed);
    if (*browser->search)
        text_printf(&text, "; filter %s", browser->search);
    start_row(screen, REVERSE);
    put(screen, buffer);
    pad(screen, screen->room);
}

/* The last key has the rest of the row. */
static void measure(struct screen *screen, const struct browser *browser, size_t end)
{
    for (unsigned i = 0; i < browser->keys.count; i++) {
        enum field field = browser->keys.items[i];
        size_t width = strlen(field_title(field));
        for (size_t row = browser->first_shown; row < end; row++) {
            struct cell cell = cell_of_key(&browser->rows.items[row].entry->key, field);
            width = MAXIMUM(width, cell_width(&cell));
        }
        screen->widths[field] =
            i + 1 == browser->keys.count ? screen->size.columns : MINIMUM(width, WIDEST_KEY);
    }
}

static void draw_titles(struct screen *screen, const struct browser *browser)
{
    start_row(screen, BOLD);
    put(screen, browser->callers ? "  Children      Self" : "  Overhead");
    for (unsigned i = 0; i < browser->keys.count; i++) {
        enum field field = browser->keys.items[i];
        put_cell(screen, &(struct cell){.name = field_title(field), .after = ""},
                 screen->widths[field]);
    }
}

static void draw_row(struct screen *screen, const struct browser *browser, size_t number)
{
    const struct browser_row *row = &browser->rows.items[number];
    const struct figures *figures = row->entry->columns;
    bool selected = number == browser->cursor;
    bool coloured = !selected && wants_colour();
    start_row(screen, selected ? REVERSE : "");
    if (row->graph_line) {
        put(screen, row->graph_line);
        pad(screen, screen->room);
        return;
    }
    if (browser->callers)
        put_percent(screen, percent_of(figures->total.period, browser->whole), coloured);
    put_percent(screen, percent_of(figures->self.period, browser->whole), coloured);
    for (unsigned i = 0; i < browser->keys.count; i++) {
        struct cell cell = cell_of_key(&row->entry->key, browser->keys.items[i]);
        put_cell(screen, &cell, screen->widths[browser->keys.items[i]]);
    }
}

static void draw_entries(struct screen *screen, struct browser *browser)
{
    if (browser->cursor >= browser->first_shown + browser->page)
        browser->first_shown = browser->cursor + 1 - browser->page;
    browser->first_shown = MINIMUM(browser->first_shown, browser->cursor);
    size_t end = MINIMUM(browser->first_shown + browser->page, browser->rows.count);
    measure(screen, browser, end);
    draw_titles(screen, browser);
    for (size_t row = browser->first_shown; row < end; row++)
        draw_row(screen, browser, row);
    if (!browser->rows.count) {
        start_row(screen, "");
        put(screen, browser->whole ? "  Nothing matches." : "  No samples of this event just now.");
    }
}

void browser_draw(struct browser *browser)
{
    struct screen screen = {.size = terminal_size()};
    browser->page = MAXIMUM(screen.size.rows, FRAME_ROWS + 1) - FRAME_ROWS;
    draw_status(&screen, browser);
    for (size_t i = 0; browser->helping && i < MINIMUM(LENGTH_OF(help), browser->page); i++) {
        start_row(&screen, "");
        put(&screen, help[i]);
    }
    if (!browser->helping)
        draw_entries(&screen, browser);
    while (screen.row + 1 < screen.size.rows)
        start_row(&screen, "");
    if (screen.row < screen.size.rows) {
        start_row(&screen, REVERSE);
        put(&screen, browser->typing ? "Filter: "
                                     : "q quit  Enter callers  s sort  v view  / filter  z zoom  "
                                       "p pause  ? help");
        put(&screen, browser->typing ? browser->search : "");
        pad(&screen, screen.room);
    }
    fflush(stdout);
}
