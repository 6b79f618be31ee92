#include "platform/host/output/browser.h"

#include <string.h>
#include <strings.h>

#include "platform/host/output/cells.h"
#include "platform/host/output/graph_text.h"
#include "platform/host/output/terminal.h"

/* An expanded entry shows the paths that have this much of it. */
#define LEAST_PART 0.02

static const char *const views[] = {"dso,sym", "pid", "tid", "dso", "comm,dso,sym"};

static bool same_key(const struct entry_key *a, const struct entry_key *b)
{
    return !memcmp(a, b, sizeof *a);
}

static struct entry_key *find_expanded(const struct browser *browser, const struct entry *entry)
{
    for (size_t i = 0; i < browser->expanded.count; i++)
        if (same_key(&browser->expanded.items[i], &entry->key))
            return &browser->expanded.items[i];
    return NULL;
}

static bool holds(const char *text, const char *part)
{
    for (size_t length = strlen(part); *text; text++)
        if (!strncasecmp(text, part, length))
            return true;
    return false;
}

static bool is_listed(const struct browser *browser, const struct entry *entry)
{
    bool found = !*browser->search;
    for (unsigned i = 0; !found && i < browser->keys.count; i++) {
        struct cell cell = cell_of_key(&entry->key, browser->keys.items[i]);
        found = holds(cell.name, browser->search) || holds(cell.before, browser->search);
    }
    return found;
}

static void add_graph_rows(struct browser *browser, struct graph *graph, const struct entry *entry)
{
    struct graph_style style = {
        .order = browser->callees ? ORDER_CALLER : ORDER_CALLEE,
        .threshold = LEAST_PART * percent_of(entry->columns->total.period, browser->whole)};
    char *text = NULL, *state = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return;
    graph_print(out, graph, &browser->histogram, entry, &style, browser->whole);
    fclose(out);
    for (char *line = strtok_r(text, "\n", &state); line; line = strtok_r(NULL, "\n", &state))
        if (line[strspn(line, " |")])
            *ARRAY_PUSH(browser->rows) = (struct browser_row){entry, memory_printf("%s", line)};
    free(text);
}

static void drop_rows(struct browser *browser)
{
    while (browser->rows.count)
        free(browser->rows.items[--browser->rows.count].graph_line);
}

static void fill_histogram(struct browser *browser)
{
    const struct call_tree *tree = browser->tree;
    struct fields order = {0};
    if (browser->order == BY_NAME)
        fields_add(&order, browser->keys.items[browser->keys.count - 1]);
    fields_add(&order, browser->order == BY_SELF ? FIELD_SELF : FIELD_CHILDREN);
    fields_add(&order, FIELD_SELF);
    fields_add(&order, FIELD_CHILDREN);

    histogram_free(&browser->histogram);
    histogram_init(
        &browser->histogram,
        &(struct histogram_options){.keys = browser->keys.mask,
                                    .column_count = 1,
                                    .accumulate = browser->callers,
                                    .link = true,
                                    .filter = browser->filter,
                                    .only_pid = browser->zoomed ? &browser->zoomed_pid : NULL});
    histogram_add(&browser->histogram, 0, tree, browser->event);
    histogram_sort(&browser->histogram, &order, 0);
    browser->whole = 0;
    for (size_t i = 0; i < tree->roots.count; i++)
        if (tree->roots.items[i].context.event == browser->event)
            browser->whole += tree->nodes.items[tree->roots.items[i].node].total.period;
}

static size_t row_of_entry(const struct browser *browser, size_t row)
{
    while (browser->rows.items[row].graph_line)
        row--;
    return row;
}

/* The cursor stays with its entry, unless it is at the top. */
static void rebuild(struct browser *browser, bool recount)
{
    struct entry_key selected = {0};
    size_t within = 0;
    bool follow = browser->cursor > 0;
    if (follow) {
        selected = browser->rows.items[browser->cursor].entry->key;
        within = browser->cursor - row_of_entry(browser, browser->cursor);
    }
    drop_rows(browser);
    if (recount)
        fill_histogram(browser);

    struct graph graph = {0};
    browser->cursor = 0;
    for (size_t i = 0; i < browser->histogram.sorted.count; i++) {
        const struct entry *entry = browser->histogram.sorted.items[i];
        size_t row = browser->rows.count;
        if (!is_listed(browser, entry))
            continue;
        *ARRAY_PUSH(browser->rows) = (struct browser_row){entry, NULL};
        if (find_expanded(browser, entry))
            add_graph_rows(browser, &graph, entry);
        if (follow && same_key(&selected, &entry->key))
            browser->cursor = MINIMUM(row + within, browser->rows.count - 1);
    }
    graph_free(&graph);
}

void browser_show(struct browser *browser, const struct call_tree *tree)
{
    browser->tree = tree;
    rebuild(browser, true);
}

static void toggle_expanded(struct browser *browser)
{
    const struct entry *entry = browser->rows.items[browser->cursor].entry;
    struct entry_key *expanded = find_expanded(browser, entry);
    if (expanded)
        *expanded = browser->expanded.items[--browser->expanded.count];
    else
        *ARRAY_PUSH(browser->expanded) = entry->key;
    rebuild(browser, false);
}

/* Into the process that has the most of the selected entry. */
static void zoom_in(struct browser *browser)
{
    struct share {
        u64 pid;
        u64 period;
    };
    const struct call_node *nodes = browser->tree->nodes.items;
    const struct node_link *links = browser->histogram.links;
    struct keyset shares = {.key_size = sizeof(u64), .item_size = sizeof(struct share)};
    u64 most = 0;
    for (u32 node = browser->rows.items[browser->cursor].entry->first_node; node;
         node = links[node].next) {
        if (links[node].outer)
            continue;
        u32 root = node;
        while (nodes[root].caller)
            root = nodes[root].caller;
        const struct context *context = &browser->tree->roots.items[nodes[root].frame].context;
        struct share *share = keyset_item(&shares, keyset_add(&shares, &(u64){context->pid}));
        share->period += nodes[node].total.period;
        if (share->period >= most) {
            most = share->period;
            browser->zoomed = context->process;
            browser->zoomed_pid = context->pid;
        }
    }
    keyset_free(&shares);
}

static void change_view(struct browser *browser)
{
    struct error unused;
    browser->keys = (struct fields){0};
    fields_parse(&browser->keys, views[browser->next_view], KEY_FIELDS, &unused);
    browser->next_view = (browser->next_view + 1) % LENGTH_OF(views);
}

/* Returns whether the key chooses other entries, or another order. */
static bool choose(struct browser *browser, int key)
{
    bool back = key == KEY_ESCAPE || key == KEY_LEFT;
    if (key == 's') {
        browser->order = (browser->order + 1) % BROWSER_ORDERS;
        if (!browser->callers && browser->order == BY_CHILDREN)
            browser->order = BY_SELF;
    } else if (key == 'v') {
        change_view(browser);
    } else if (key == '\t') {
        browser->event = (browser->event + 1) % (u32)browser->profile->events.count;
    } else if (back && *browser->search) {
        *browser->search = '\0';
    } else if ((back || key == 'z') && browser->zoomed) {
        browser->zoomed = NULL;
    } else if (key == 'z' && browser->rows.count) {
        zoom_in(browser);
    } else {
        return false;
    }
    return true;
}

static void move(struct browser *browser, int key)
{
    size_t last = browser->rows.count ? browser->rows.count - 1 : 0;
    size_t step = key == KEY_HOME || key == KEY_END            ? last
                  : key == KEY_PAGE_UP || key == KEY_PAGE_DOWN ? browser->page
                                                               : 1;
    if (key == KEY_UP || key == 'k' || key == KEY_PAGE_UP || key == KEY_HOME)
        browser->cursor -= MINIMUM(step, browser->cursor);
    else if (key == KEY_DOWN || key == 'j' || key == KEY_PAGE_DOWN || key == KEY_END)
        browser->cursor = MINIMUM(browser->cursor + step, last);
}

static void type(struct browser *browser, int key)
{
    char *search = browser->search;
    size_t length = strlen(search);
    if (key == KEY_ESCAPE) {
        length = 0;
    } else if (key == KEY_BACKSPACE) {
        while (length && (search[--length] & 0xc0) == 0x80)
            continue;
    } else if (key >= ' ' && key < KEY_UP && length + 1 < sizeof browser->search) {
        search[length++] = (char)key;
    }
    search[length] = '\0';
    browser->typing = key != KEY_ESCAPE && key != '\n';
    browser->cursor = 0;
    rebuild(browser, false);
}

bool browser_press(struct browser *browser, int key)
{
    if (key == KEY_HANG_UP || (key == 'q' && !browser->typing && !browser->helping))
        return false;
    if (key == KEY_REDRAW)
        return true;
    if (browser->typing) {
        type(browser, key);
    } else if (browser->helping || key == '?' || key == 'h') {
        browser->helping = !browser->helping;
    } else if (key == '/') {
        browser->typing = true;
    } else if (key == 'p' || key == ' ') {
        browser->paused = !browser->paused;
    } else if (key == 'c') {
        browser->callees = !browser->callees;
        rebuild(browser, false);
    } else if ((key == '\n' || key == 'e' || key == '+' || key == KEY_RIGHT) &&
               browser->rows.count) {
        toggle_expanded(browser);
    } else if (choose(browser, key)) {
        browser->cursor = 0;
        rebuild(browser, true);
    } else {
        move(browser, key);
    }
    return true;
}

void browser_free(struct browser *browser)
{
    drop_rows(browser);
    free(browser->rows.items);
    free(browser->expanded.items);
    histogram_free(&browser->histogram);
}
