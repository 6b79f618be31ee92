#include "platform/target/record/settings.h"

#include <string.h>

#include "arch/board.h"

enum {
    OPTION_RATE,
    OPTION_PERIOD,
    OPTION_CALLERS,
    OPTION_CALL_GRAPH,
    OPTION_OFF_CPU,
    OPTION_DELAY,
    OPTION_RING,
    OPTION_QUIET,
    OPTION_PRIORITY
};

enum { HIGHEST_RATE = 1 << 30, LARGEST_COPY = 65528, LARGEST_RING = 1 << 30, PERF_COPY = 8192 };

static bool set_call_graph(struct record_settings *settings, const char *value, struct error *error)
{
    const char *size = text_after(value, "dwarf");
    settings->callers = size ? CALLERS_STACK_COPIES : CALLERS_FRAME_POINTERS;
    settings->stack_size = PERF_COPY;
    if (size && *size == ',')
        return option_number(size + 1, 1, LARGEST_COPY, &settings->stack_size, error);
    return (size && !*size) || !strcmp(value, "fp") || error_set(error, "give fp or dwarf[,SIZE]");
}

static bool set_ring_size(struct record_settings *settings, const char *value, struct error *error)
{
    u32 number = 0;
    const char *unit = text_decimal(value, &number);
    u32 scale = board_page_size();
    if (unit && *unit) {
        int letter = *unit++ | 0x20;
        scale = letter == 'k' ? 1 << 10 : letter == 'm' ? 1 << 20 : 0;
    }
    if (!unit || *unit || (u64)number * scale - 1 >= LARGEST_RING)
        return error_set(error, "give pages, or a size up to 1024M such as 512K");
    for (settings->ring_size = board_page_size(); settings->ring_size < number * scale;)
        settings->ring_size *= 2;
    return true;
}

static bool set_option(void *context, unsigned index, const char *value, struct error *error)
{
    struct record_settings *settings = context;
    switch (index) {
    case OPTION_RATE:
        settings->rate = HIGHEST_RATE;
        if (strcmp(value, "max") != 0 &&
            !option_number(value, 1, HIGHEST_RATE, &settings->rate, error))
            return false;
        break;
    case OPTION_PERIOD:
        if (!option_number(value, 1, ~0U, &settings->period, error))
            return false;
        break;
    case OPTION_OFF_CPU:
    case OPTION_CALLERS:
        settings->off_cpu |= index == OPTION_OFF_CPU;
        if (!settings->callers)
            settings->callers = CALLERS_BEST;
        break;
    case OPTION_CALL_GRAPH:
        return set_call_graph(settings, value, error);
    case OPTION_DELAY:
        return option_number(value, 0, ~0U, &settings->delay_ms, error);
    case OPTION_RING:
        return set_ring_size(settings, value, error);
    case OPTION_QUIET:
        settings->quiet = true;
        break;
    default:
        return option_number(value, 1, 99, &settings->priority, error);
    }
    return !(settings->rate && settings->period) || error_set(error, "-F conflicts with -c");
}

const struct option_group record_options = {
    "-F, --freq=HZ\tsamples a second, or max (997)\n"
    "-c, --count=N\tsample every Nth event\n"
    "-g\trecord callers, the best way that works\n"
    "--call-graph=HOW\tfp, or dwarf[,SIZE] for stack copies\n"
    "--off-cpu\talso where threads wait; implies -g\n"
    "-D, --delay=MS\tleave out the start\n"
    "-m, --mmap-pages=SIZE\teach CPU's ring: pages, K or M\n"
    "-q, --quiet\tprint no summary\n"
    "-r, --realtime=PRIO\trecord at this SCHED_FIFO priority\n",
    set_option};
