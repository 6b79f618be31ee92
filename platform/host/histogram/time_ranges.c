#include "platform/host/histogram/time_ranges.h"

#include <string.h>
#include <sys/stat.h>

#define BILLION 1000000000ULL
#define WHOLE (100 * BILLION)

/* Reads "12.5" as billionths, exactly, and returns what follows; NULL if there is no number. */
static const char *parse_decimal(const char *text, u64 *billionths)
{
    u64 whole = 0;
    if (*text != '.' && (!(text = text_number(text, 10, &whole)) || whole >= ~0ULL / BILLION))
        return NULL;
    *billionths = whole * BILLION;
    if (*text == '.')
        for (u64 unit = BILLION / 10; *++text >= '0' && *text <= '9'; unit /= 10)
            *billionths += unit * (u64)(*text - '0');
    return text;
}

static const char *parse_seconds(const char *text, struct time_range *range)
{
    *range = (struct time_range){0, ~0ULL};
    if (*text != ',' && !(text = parse_decimal(text, &range->start)))
        return NULL;
    if (*text != ',')
        return text;
    text++;
    return *text && *text != ' ' ? parse_decimal(text, &range->stop) : text;
}

static const char *parse_share(const char *text, struct time_range *range)
{
    u64 first, slice = 1;
    if (!(text = parse_decimal(text, &first)) || *text++ != '%' || first > WHOLE)
        return NULL;
    if (*text == '-') {
        range->start = first;
        text = parse_decimal(text + 1, &range->stop);
        return text && *text == '%' ? text + 1 : NULL;
    }
    if (*text == '/' && !(text = text_number(text + 1, 10, &slice)))
        return NULL;
    if (!first || !slice || slice > WHOLE / first)
        return NULL;
    *range = (struct time_range){first * (slice - 1), first * slice};
    return text;
}

bool time_ranges_parse(struct time_ranges *times, const char *text, struct error *error)
{
    bool shares = strchr(text, '%') != NULL;
    times->ranges.count = times->shares.count = 0;
    const char *separators = shares ? ", " : " ";
    do {
        struct time_range *range = shares ? ARRAY_PUSH(times->shares) : ARRAY_PUSH(times->ranges);
        text = shares ? parse_share(text, range) : parse_seconds(text, range);
        if (!text || !strchr(separators, *text) || (shares && range->stop > WHOLE))
            return error_set(error, "give START,STOP in seconds as `script` shows them, or a share "
                                    "of the capture such as 0%%-10%% or 10%%/2");
        if (range->start > range->stop)
            return error_set(error, "the range ends before it starts");
        text += strspn(text, separators);
    } while (*text);
    return true;
}

static void see(struct time_ranges *times, u64 time)
{
    times->seen.start = times->asked ? MINIMUM(times->seen.start, time) : time;
    times->seen.stop = times->asked ? MAXIMUM(times->seen.stop, time) : time;
    times->asked = true;
}

static bool can_read_twice(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && !stat(path, &status) &&
           (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

static u64 time_at(struct time_range span, u64 share)
{
    return span.start +
           (u64)((long double)(span.stop - span.start) * (long double)share / WHOLE + 0.5L);
}

bool time_ranges_resolve(struct time_ranges *times, const struct profile_options *options,
                         struct error *error)
{
    if (!times->shares.count)
        return true;
    for (size_t i = 0; i < options->path_count; i++)
        if (!can_read_twice(options->paths[i]))
            return error_set(error, "--time in percent needs a file, not a pipe; give seconds");

    const struct profile_options flat = {
        .paths = options->paths, .path_count = options->path_count, .files = options->files};
    struct profile profile = {0};
    struct profile_sample sample;
    times->asked = false;
    if (profile_open(&profile, &flat))
        while (profile_next(&profile, &sample))
            see(times, sample.time);
    profile_close(&profile);

    times->ranges.count = 0;
    for (size_t i = 0; i < times->shares.count; i++) {
        struct time_range share = times->shares.items[i];
        u64 start = time_at(times->seen, share.start), stop = time_at(times->seen, share.stop);
        /* Neighbouring slices share no sample. */
        *ARRAY_PUSH(times->ranges) =
            (struct time_range){start, stop - (share.stop < WHOLE && stop > start)};
    }
    return true;
}

bool time_ranges_hold(struct time_ranges *times, u64 time)
{
    bool held = !times->ranges.count;
    for (size_t i = 0; !held && i < times->ranges.count; i++)
        held = time >= times->ranges.items[i].start && time <= times->ranges.items[i].stop;
    see(times, time);
    times->matched |= held;
    return held;
}

void time_ranges_free(struct time_ranges *times)
{
    free(times->ranges.items);
    free(times->shares.items);
}
