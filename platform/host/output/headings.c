#include "platform/host/output/headings.h"

#include <string.h>
#include <time.h>

#include "platform/host/histogram/histogram.h"

void heading_print_capture(FILE *out, const struct capture *capture)
{
    static const char *const labels[PROPERTY_KINDS] = {[PROPERTY_ARCH] = "arch",
                                                       [PROPERTY_KERNEL] = "os release",
                                                       [PROPERTY_HOSTNAME] = "hostname",
                                                       [PROPERTY_COMMAND] = "cmdline",
                                                       [PROPERTY_WRITER] = "written by"};
    time_t seconds = (time_t)(capture->machine.wall_ns / 1000000000);
    struct tm date;
    char text[64];
    fputs("# ========\n", out);
    if (seconds && gmtime_r(&seconds, &date) && strftime(text, sizeof text, "%F %T UTC", &date))
        fprintf(out, "# captured on    : %s\n", text);
    for (size_t i = 0; i < PROPERTY_KINDS; i++)
        if (*capture->properties[i])
            fprintf(out, "# %s : %s\n", labels[i], capture->properties[i]);
    if (capture->cpus.count)
        fprintf(out, "# nrcpus online : %zu\n", capture->cpus.count);
    for (size_t i = 0; i < capture->events.count; i++)
        fprintf(out, "# event : name = %s\n", capture->events.items[i].name);
    fputs("# ========\n#\n", out);
}

void heading_print_losses(FILE *out, const struct profile *profile)
{
    u64 lost = 0, throttles = 0;
    for (size_t i = 0; i < profile->captures.count; i++) {
        lost += profile->captures.items[i]->lost;
        throttles += profile->captures.items[i]->throttles;
    }
    fprintf(out, "# Total Lost Samples: %llu\n", lost);
    if (throttles)
        fprintf(
            out,
            "# Throttled: %llu times; the kernel took no samples meanwhile, so lower the rate\n",
            throttles);
    fputs("#\n", out);
}

static void print_rounded(FILE *out, u64 number)
{
    const char *unit = " KMG";
    for (; number > 1000 && unit[1]; unit++)
        number /= 1000;
    fprintf(out, "%llu%c", number, *unit);
}

void heading_print_group(FILE *out, const struct profile *profile, const struct event_group *group,
                         const struct weight *wholes)
{
    const struct event *events = profile->events.items;
    size_t count = group->events.count;
    struct weight sum = {0};
    for (size_t i = 0; i < count; i++)
        weight_add(&sum, wholes[i]);
    fputs("# Samples: ", out);
    print_rounded(out, sum.samples);
    fprintf(out, " of event%s '%s", count > 1 ? "s" : "", group->recorded ? "anon group { " : "");
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%s%s", i ? ", " : "", events[group->events.items[i]].name);
    fprintf(out, "%s'\n# Event count (approx.): %llu\n", group->recorded ? " }" : "", sum.period);
    for (size_t i = 0; i < count; i++) {
        const char *name = events[group->events.items[i]].name;
        const char *state = !strcmp(name, "off-cpu")    ? "blocked"
                            : !strcmp(name, "runnable") ? "waiting for a CPU"
                                                        : NULL;
        if (state)
            fprintf(out, "# Time %s: %.6f s\n", state, (double)wholes[i].period / 1e9);
    }
    fputs("#\n", out);
}

void heading_print_stats(FILE *out, const struct profile *profile, const u64 *records)
{
    static const char *const names[RECORD_KINDS] = {
        [RECORD_SAMPLE] = "SAMPLE",    [RECORD_COMM] = "COMM",     [RECORD_FORK] = "FORK",
        [RECORD_EXIT] = "EXIT",        [RECORD_MAP] = "MMAP",      [RECORD_SYMBOL] = "SYMBOL",
        [RECORD_VDSO] = "VDSO",        [RECORD_SWITCH] = "SWITCH", [RECORD_LOST] = "LOST",
        [RECORD_THROTTLE] = "THROTTLE"};
    u64 counts[RECORD_KINDS], total = 0;
    memcpy(counts, records, sizeof counts);
    for (size_t i = 0; i < profile->captures.count; i++)
        counts[RECORD_SAMPLE] += profile->captures.items[i]->samples;
    for (size_t kind = 0; kind < RECORD_KINDS; kind++)
        total += names[kind] ? counts[kind] : 0;

    fprintf(out, "\nAggregated stats:\n%16s events: %10llu\n", "TOTAL", total);
    for (size_t kind = 0; kind < RECORD_KINDS; kind++)
        if (names[kind] && counts[kind])
            fprintf(out, "%16s events: %10llu  (%4.1f%%)\n", names[kind], counts[kind],
                    percent_of(counts[kind], total));
    for (size_t i = 0; i < profile->events.count; i++)
        fprintf(out, "%s stats:\n%16s events: %10llu\n", profile->events.items[i].name, "SAMPLE",
                profile->events.items[i].samples);
}
