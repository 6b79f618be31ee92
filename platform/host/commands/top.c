/* `top`: a live view of a pipe, in which old samples fade; or a browser for a finished capture. */
#include <poll.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "platform/common/message.h"
#include "platform/host/commands/reading.h"
#include "platform/host/output/browser.h"
#include "platform/host/output/terminal.h"

/* At each refresh all weights shrink by DECAY. A sample starts as SCALE, so that it has room to
 * shrink, and is dropped after about 20 refreshes. */
#define DECAY 0.8
enum { SCALE = 4096, LEAST_WEIGHT = SCALE / 100, SAMPLES_BETWEEN_KEYS = 256 };

struct top {
    struct filter filter;
    struct reading reading;
    struct browser browser;
    struct call_tree trees[2]; /* the one shown, and room for the next */
    unsigned shown;
    double delay;
    double next_refresh;
    bool no_children;
    bool from_pipe;
    bool on_screen;
    bool event_chosen; /* by the user */
    bool has_dead_stacks;
    bool quit;
};

extern const struct command top_command;

enum option { SORT, DELAY, NO_CHILDREN };

static bool set_option(void *settings, unsigned option, const char *value, struct error *error)
{
    struct top *top = settings;
    char *end;
    switch (option) {
    case SORT:
        top->browser.keys = (struct fields){0};
        return fields_parse(&top->browser.keys, value,
                            KEY_FIELDS & ~FIELD_BIT(FIELD_TIME) & ~FIELD_BIT(FIELD_SRCLINE), error);
    case DELAY:
        top->delay = strtod(value, &end);
        return (!*end && top->delay >= 0.05 && top->delay <= 3600) ||
               error_set(error, "give seconds, from 0.05 to 3600");
    default:
        top->no_children |= option == NO_CHILDREN;
        return true;
    }
}

static const struct option_group top_options = {
    "-s, --sort=KEYS\tof comm, pid, tid, dso, sym, cpu, socket\n"
    "--delay=SECONDS\tbetween refreshes (1)\n"
    "--no-children\tstart sorted by self overhead\n"
    "--children\n"
    "-g\n",
    set_option};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void refresh(struct top *top)
{
    struct reading *reading = &top->reading;
    struct call_tree *next = &top->trees[!top->shown];
    if (!top->event_chosen)
        top->browser.event = session_main_event(&reading->session);
    call_tree_build(next, &reading->tally, reading->session.symbols,
                    &(struct call_tree_options){.detail = DETAIL_FUNCTION});
    browser_show(&top->browser, next);
    call_tree_free(&top->trees[top->shown]);
    top->shown = !top->shown;
}

static void take_keys(struct top *top)
{
    bool pressed = false;
    for (int key; !top->quit && (key = terminal_key()) != KEY_NONE; pressed = true) {
        top->event_chosen |= key == '\t';
        top->quit = !browser_press(&top->browser, key);
    }
    if (pressed && !top->quit)
        browser_draw(&top->browser);
}

static void serve_live(struct top *top)
{
    take_keys(top);
    double start = now();
    if (top->quit || start < top->next_refresh)
        return;
    if (!top->browser.paused)
        refresh(top);
    browser_draw(&top->browser);
    tally_decay(&top->reading.tally, DECAY, LEAST_WEIGHT);
    top->has_dead_stacks = true;
    /* Most of the time stays with reading, or the pipe would fill and the board lose samples. */
    double end = now();
    top->next_refresh = end + MAXIMUM(top->delay, 4 * (end - start));
}

/* Until the description has come the terminal is left alone: ssh may be asking for a password. */
static bool wait_for_input(void *context, int fd)
{
    struct top *top = context;
    struct pollfd input = {.fd = fd, .events = POLLIN};
    top->from_pipe = true;
    do {
        if (top->on_screen)
            serve_live(top);
    } while (!top->quit && poll(&input, 1, TERMINAL_POLL_MS) <= 0);
    return !top->quit;
}

static bool open_screen(struct top *top)
{
    struct error error;
    top->browser.callers = reading_has_callers(&top->reading);
    top->browser.order = top->browser.callers && !top->no_children ? BY_CHILDREN : BY_SELF;
    refresh(top);
    top->on_screen = terminal_open(&error) || !message_failure(&error);
    return top->on_screen;
}

static void follow_pipe(struct top *top)
{
    struct reading *reading = &top->reading;
    reading->session.quiet = true;
    for (unsigned count = 1; !top->quit && reading_next(reading, SCALE); count++) {
        if (count % SAMPLES_BETWEEN_KEYS == 0)
            serve_live(top);
        if (top->has_dead_stacks) {
            tally_drop_stacks(&reading->tally);
            symbols_forget_locations(reading->session.symbols);
            top->has_dead_stacks = false;
        }
    }
}

static bool has_samples(const struct top *top)
{
    const struct session *session = &top->reading.session;
    return session->profile.events.items[session_main_event(session)].samples != 0;
}

static void browse(struct top *top)
{
    browser_draw(&top->browser);
    while (!top->quit) {
        poll(NULL, 0, TERMINAL_POLL_MS);
        bool was_paused = top->browser.paused;
        take_keys(top);
        if (was_paused && !top->browser.paused) {
            refresh(top);
            browser_draw(&top->browser);
        }
    }
}

static int show_pipe(struct top *top)
{
    top->browser.state = "live";
    if (!open_screen(top))
        return STATUS_FAILED;
    follow_pipe(top);
    if (top->quit)
        return STATUS_OK;
    if (!has_samples(top) || top->reading.session.profile.failed) {
        terminal_close();
        return reading_explain_nothing(&top->reading);
    }
    top->browser.state = "ended";
    if (!top->browser.paused)
        refresh(top);
    browse(top);
    return STATUS_OK;
}

static int show_file(struct top *top)
{
    top->browser.state = "finished";
    while (reading_next(&top->reading, 1))
        continue;
    if (!open_screen(top))
        return STATUS_FAILED;
    if (!top->browser.rows.count) {
        terminal_close();
        return reading_explain_nothing(&top->reading);
    }
    browse(top);
    return STATUS_OK;
}

static int read_and_show(struct top *top)
{
    struct reading *reading = &top->reading;
    if (!isatty(STDOUT_FILENO)) {
        message("top needs a terminal; for a file or a pipe use `report`");
        return STATUS_FAILED;
    }
    /* A screen is written at once, so that it does not flicker. */
    static char screen[1 << 16];
    setvbuf(stdout, screen, _IOFBF, sizeof screen);
    reading->filter = top->browser.filter = &top->filter;
    reading->tally.fields = top->browser.keys.mask | FIELD_BIT(FIELD_TID);
    reading->session.options.callers = true;
    reading->session.options.wait = wait_for_input;
    reading->session.options.context = top;
    top->browser.profile = &reading->session.profile;
    if (!reading_open(reading))
        return STATUS_FAILED;
    if (!reading->session.profile.events.count)
        return reading_explain_nothing(reading);
    return top->from_pipe ? show_pipe(top) : show_file(top);
}

static int run(char **arguments)
{
    struct top top = {.delay = 1};
    struct session *session = &top.reading.session;
    struct error unused;
    fields_parse(&top.browser.keys, "comm,dso,sym", KEY_FIELDS, &unused);
    options_parse(&top_command, (void *const[]){session, session, &top, &top.filter}, arguments);
    int status = read_and_show(&top);
    terminal_close();
    browser_free(&top.browser);
    call_tree_free(&top.trees[top.shown]);
    filter_free(&top.filter);
    return reading_close(&top.reading, status);
}

const struct command top_command = {
    "top",         "",  "watch a recording live from a pipe, or browse a finished one",
    OPERANDS_NONE, run, {&input_options, &sample_options, &top_options, &filter_options}};
