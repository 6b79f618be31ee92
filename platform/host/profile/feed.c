#include "platform/host/profile/feed.h"

#include "platform/host/base/names.h"
#include "platform/host/base/shortcuts.h"

enum { MOST_MERGED_EVENTS = 4096, MOST_THREADS = 1 << 18, MOST_MAPPINGS = 1 << 20 };

static enum stream_detail detail_for(const struct profile_options *options)
{
    if (options->count_only && shortcut_allowed("summaries"))
        return STREAM_SUMMARIES;
    return STREAM_HEADS | (options->untimed && shortcut_allowed("untimed") ? 0 : STREAM_TIMES) |
           (options->callers ? STREAM_BODIES : 0);
}

void feed_open(struct feed *feed, struct profile *profile, const struct profile_options *options)
{
    *feed = (struct feed){
        .profile = profile,
        .options = {detail_for(options), options->symbols_first, options->wait, options->context}};
    for (size_t i = 0; i < options->path_count; i++)
        input_paths_add(&feed->paths, options->paths[i]);
}

static bool read_symbols_ahead(struct feed *feed)
{
    struct record record;
    u32 machines = 0;
    if (!input_rewind(&feed->input, STREAM_NAMES))
        return false;
    while (input_next(&feed->input, &record)) {
        machines += record.kind == RECORD_MACHINE;
        if (record.kind == RECORD_SYMBOL)
            *ARRAY_PUSH(feed->early_symbols) =
                (struct early_symbol){machines, record.as.symbol, name_intern(record.text)};
    }
    return input_rewind(&feed->input, feed->options.detail);
}

static void apply_early_symbols(struct feed *feed)
{
    for (; feed->next_early_symbol < feed->early_symbols.count; feed->next_early_symbol++) {
        const struct early_symbol *symbol = &feed->early_symbols.items[feed->next_early_symbol];
        if (symbol->machines > feed->machines)
            break;
        machine_apply(
            feed->machine,
            &(struct record){.kind = RECORD_SYMBOL, .text = symbol->name, .as.symbol = symbol->as});
    }
}

static void warn(struct feed *feed, char *warning)
{
    *ARRAY_PUSH(feed->profile->warnings) = warning;
}

/* An input that gave no record leaves a blank capture, which the next one takes over. */
static void start_capture(struct feed *feed)
{
    feed->after_gap = true;
    if (feed->blank_capture) {
        feed->blank_capture->path = feed->input.path;
        feed->blank_capture->format = feed->input.format->name;
        feed->blank_capture = NULL;
        return;
    }
    if (feed->machine)
        machine_free(feed->machine);
    feed->capture = memory_new(1, sizeof *feed->capture);
    capture_init(feed->capture, feed->input.path, feed->input.format->name);
    *ARRAY_PUSH(feed->profile->captures) = feed->capture;
    feed->machine = machine_new(&feed->profile->dsos, feed->capture);
}

static void warn_of_gap(struct feed *feed, char *warning)
{
    warn(feed, warning);
    feed->capture->has_gaps = feed->after_gap = true;
    feed->capture->complete = false;
}

static void close_input(struct feed *feed)
{
    const struct input_state *state = &feed->input.state;
    bool named = feed->paths.all.items[feed->next_path - 1].named;
    if (state->failed && !named && feed->input_is_new) {
        warn(feed, memory_printf("skipped: %s", state->error.message));
    } else if (state->failed) {
        feed->profile->failed = true;
        feed->profile->error = state->error;
    } else if (feed->input_is_new && !feed->capture) {
        start_capture(feed);
        feed->blank_capture = feed->capture;
    }
    if (*state->missing && !state->failed)
        warn_of_gap(feed, memory_printf("%s is incomplete: %s", feed->input.path, state->missing));
    if (*state->skipped)
        warn(feed, memory_printf("%s holds what perflet does not decode, and skips: %s",
                                 feed->input.path, state->skipped));
    input_close(&feed->input);
    feed->input_is_open = false;
}

static void open_input(struct feed *feed)
{
    feed->input_is_open = feed->input_is_new = true;
    feed->machines = feed->input_gaps = 0;
    feed->early_symbols.count = feed->next_early_symbol = 0;
    /* perf.data has its symbols, if any, before its samples. */
    if (!input_open_with(&feed->input, feed->paths.all.items[feed->next_path++].path,
                         &feed->options) ||
        (feed->options.rewindable && feed->input.format != &perf_data_format &&
         !read_symbols_ahead(feed)))
        close_input(feed);
}

static bool is_later_piece(const struct feed *feed, const struct machine_record *machine)
{
    return feed->capture && machine->recording &&
           machine->recording == feed->capture->machine.recording && machine->piece > feed->piece;
}

/* For a machine record, and for an input's first record whatever it is. */
static void choose_capture(struct feed *feed, const struct record *record)
{
    bool is_machine = record->kind == RECORD_MACHINE;
    if (is_machine && is_later_piece(feed, &record->as.machine)) {
        u64 missing = record->as.machine.piece - feed->piece - 1;
        if (missing)
            warn_of_gap(feed, memory_printf("the recording is incomplete: it lacks %llu piece%s "
                                            "before %s",
                                            missing, missing == 1 ? "" : "s", feed->input.path));
    } else if (feed->input_is_new || !record->repeat) {
        start_capture(feed);
    }
    if (is_machine)
        feed->piece = record->as.machine.piece;
    feed->input_is_new = false;
    feed->machines += is_machine;
    apply_early_symbols(feed);
}

static bool refuse(struct feed *feed, u32 limit, const char *what)
{
    feed->profile->failed = true;
    return error_set(
        &feed->profile->error,
        "%s has more than %u %s, which is the limit; record fewer, or read it in pieces",
        feed->input.path, limit, what);
}

static bool within_limits(struct feed *feed, const struct record *record)
{
    if (record->kind == RECORD_EVENT && record->as.event.index >= RECORD_MOST_EVENTS)
        return refuse(feed, RECORD_MOST_EVENTS, "events");
    if (feed->profile->events.count > MOST_MERGED_EVENTS)
        return refuse(feed, MOST_MERGED_EVENTS, "events with the inputs before it");
    if (machine_threads_held(feed->machine) > MOST_THREADS)
        return refuse(feed, MOST_THREADS, "threads alive at once");
    return space_mappings_held() <= MOST_MAPPINGS ||
           refuse(feed, MOST_MAPPINGS, "mappings of code at once");
}

bool feed_next(struct feed *feed, struct record *record)
{
    feed->after_gap = false;
    while (!feed->input_is_open || !input_next(&feed->input, record)) {
        if (feed->input_is_open)
            close_input(feed);
        if (feed->profile->failed || feed->next_path == feed->paths.all.count)
            return false;
        open_input(feed);
    }
    if (feed->input_is_new || record->kind == RECORD_MACHINE)
        choose_capture(feed, record);
    feed->after_gap |= feed->input_gaps != feed->input.state.gaps;
    feed->input_gaps = feed->input.state.gaps;
    capture_apply(feed->capture, record);
    if (record->kind != RECORD_SYMBOL || !feed->early_symbols.count)
        machine_apply(feed->machine, record);
    return within_limits(feed, record);
}

void feed_close(struct feed *feed)
{
    if (feed->input_is_open)
        input_close(&feed->input);
    if (feed->machine)
        machine_free(feed->machine);
    free(feed->paths.all.items);
    free(feed->early_symbols.items);
}
