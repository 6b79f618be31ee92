#include "platform/host/profile/feed.h"

#include "platform/host/base/names.h"

void feed_open(struct feed *feed, struct profile *profile, const struct profile_options *options)
{
    *feed = (struct feed){.profile = profile,
                          .options = {options->callers ? STREAM_EVERYTHING : STREAM_HEADS,
                                      options->symbols_first, options->wait, options->context}};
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

static void start_capture(struct feed *feed)
{
    if (feed->machine)
        machine_free(feed->machine);
    feed->capture = memory_new(1, sizeof *feed->capture);
    capture_init(feed->capture, feed->input.path, feed->input.format->name);
    *ARRAY_PUSH(feed->profile->captures) = feed->capture;
    feed->machine = machine_new(&feed->profile->dsos, feed->capture);
    feed->capture_lacks = false;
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
    } else if (feed->input_is_new) {
        start_capture(feed);
    }
    if (*state->missing && !state->failed) {
        warn(feed, memory_printf("%s is incomplete: %s", feed->input.path, state->missing));
        feed->capture_lacks = true;
    }
    if (*state->skipped)
        warn(feed, memory_printf("%s holds what perflet does not decode, and skips: %s",
                                 feed->input.path, state->skipped));
    if (feed->capture_lacks)
        feed->capture->complete = false;
    input_close(&feed->input);
    feed->input_is_open = false;
}

static void open_input(struct feed *feed)
{
    feed->input_is_open = feed->input_is_new = true;
    feed->machines = 0;
    feed->early_symbols.count = feed->next_early_symbol = 0;
    /* perf.data has its symbols, if any, before its samples. */
    if (!input_open_with(&feed->input, feed->paths.all.items[feed->next_path++].path,
                         &feed->options) ||
        (feed->options.rewindable && feed->input.format != &perf_data_format &&
         !read_symbols_ahead(feed)))
        close_input(feed);
}

/* For a machine record, and for an input's first record whatever it is. */
static void choose_capture(struct feed *feed, const struct record *record)
{
    bool is_machine = record->kind == RECORD_MACHINE;
    bool continues = is_machine && feed->capture && record->as.machine.recording &&
                     record->as.machine.recording == feed->capture->machine.recording &&
                     record->as.machine.piece > feed->capture->machine.piece;
    if (!continues && (feed->input_is_new || !record->repeat))
        start_capture(feed);
    feed->input_is_new = false;
    feed->machines += is_machine;
    apply_early_symbols(feed);
}

bool feed_next(struct feed *feed, struct record *record)
{
    while (!feed->input_is_open || !input_next(&feed->input, record)) {
        if (feed->input_is_open)
            close_input(feed);
        if (feed->profile->failed || feed->next_path == feed->paths.all.count)
            return false;
        open_input(feed);
    }
    if (feed->input_is_new || record->kind == RECORD_MACHINE)
        choose_capture(feed, record);
    capture_apply(feed->capture, record);
    if (record->kind != RECORD_SYMBOL || !feed->early_symbols.count)
        machine_apply(feed->machine, record);
    return true;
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
