#include "core/stat/metrics.h"

#include "core/abi.h"

/* In the order of `rules`. The hardware kinds follow the kernel's numbers, and so do the caches. */
enum kind {
    KIND_HARDWARE,
    KIND_CYCLES = KIND_HARDWARE + PERF_COUNT_HW_CPU_CYCLES,
    KIND_INSTRUCTIONS = KIND_HARDWARE + PERF_COUNT_HW_INSTRUCTIONS,
    KIND_CACHE_REFERENCES = KIND_HARDWARE + PERF_COUNT_HW_CACHE_REFERENCES,
    KIND_CACHE_MISSES = KIND_HARDWARE + PERF_COUNT_HW_CACHE_MISSES,
    KIND_BRANCHES = KIND_HARDWARE + PERF_COUNT_HW_BRANCH_INSTRUCTIONS,
    KIND_BRANCH_MISSES = KIND_HARDWARE + PERF_COUNT_HW_BRANCH_MISSES,
    KIND_FRONTEND_STALLS = KIND_HARDWARE + PERF_COUNT_HW_STALLED_CYCLES_FRONTEND,
    KIND_BACKEND_STALLS = KIND_HARDWARE + PERF_COUNT_HW_STALLED_CYCLES_BACKEND,
    KIND_CLOCK,
    KIND_LOAD_MISSES,
    KIND_LOADS = KIND_LOAD_MISSES + PERF_COUNT_HW_CACHE_ITLB + 1,
    KIND_OTHER = KIND_LOADS + PERF_COUNT_HW_CACHE_ITLB + 1
};

enum form { FORM_RATE, FORM_PLAIN, FORM_SHORT, FORM_PERCENT, FORM_FINE_PERCENT };

static const struct rule {
    const char *unit;
    u8 form;
    u8 base;
} rules[KIND_LOADS + 1] = {
    [KIND_CYCLES] = {"GHz", FORM_PLAIN, KIND_CLOCK},
    [KIND_INSTRUCTIONS] = {"insn per cycle", FORM_SHORT, KIND_CYCLES},
    [KIND_CACHE_MISSES] = {"of all cache refs", FORM_FINE_PERCENT, KIND_CACHE_REFERENCES},
    [KIND_BRANCH_MISSES] = {"of all branches", FORM_PERCENT, KIND_BRANCHES},
    [KIND_FRONTEND_STALLS] = {"frontend cycles idle", FORM_PERCENT, KIND_CYCLES},
    [KIND_BACKEND_STALLS] = {"backend cycles idle", FORM_PERCENT, KIND_CYCLES},
    [KIND_CLOCK] = {"CPUs utilized", FORM_PLAIN, KIND_CLOCK},
    [KIND_LOAD_MISSES] = {"L1-dcache", FORM_PERCENT, KIND_LOADS + PERF_COUNT_HW_CACHE_L1D},
    {"L1-icache", FORM_PERCENT, KIND_LOADS + PERF_COUNT_HW_CACHE_L1I},
    {"LL-cache", FORM_PERCENT, KIND_LOADS + PERF_COUNT_HW_CACHE_LL},
    {"dTLB cache", FORM_PERCENT, KIND_LOADS + PERF_COUNT_HW_CACHE_DTLB},
    {"iTLB cache", FORM_PERCENT, KIND_LOADS + PERF_COUNT_HW_CACHE_ITLB}};

static const struct rule *rule_of(const struct stat_event *event)
{
    return &rules[MINIMUM(event->metric, KIND_LOADS)];
}

static enum kind kind_of(const struct stat_event *event)
{
    enum { MISS = PERF_COUNT_HW_CACHE_RESULT_MISS << 16 };
    u32 config = event->config;
    if (event->type == PERF_TYPE_HARDWARE && config <= PERF_COUNT_HW_STALLED_CYCLES_BACKEND)
        return KIND_HARDWARE + config;
    if (event->type == PERF_TYPE_SOFTWARE && config <= PERF_COUNT_SW_TASK_CLOCK)
        return KIND_CLOCK;
    if (event->type == PERF_TYPE_HW_CACHE && (config & ~(u32)MISS) <= PERF_COUNT_HW_CACHE_ITLB)
        return (config & MISS ? KIND_LOAD_MISSES : KIND_LOADS) + (u8)config;
    return KIND_OTHER;
}

static bool same_cgroup(const char *one, const char *other)
{
    const char *rest = text_after(one ? one : "", other ? other : "");
    return rest && !*rest;
}

/* The event of that kind that counts what `event` does: best one in its group, which ran when it
 * did. A clock runs in every mode, whatever it was asked. */
static const struct stat_event *partner(const struct stat_table *table,
                                        const struct stat_event *event, unsigned kind)
{
    enum { MODES = EVENT_EXCLUDE_USER | EVENT_EXCLUDE_KERNEL | EVENT_EXCLUDE_HYPERVISOR };
    const struct stat_event *found = NULL;
    for (u32 i = 0; i < table->event_count; i++) {
        const struct stat_event *other = &table->events[i];
        if (other->metric == kind && same_cgroup(event->cgroup, other->cgroup) &&
            (kind == KIND_CLOCK || !((event->flags ^ other->flags) & MODES)) &&
            (!found || other->leader == event->leader))
            found = other;
    }
    return found;
}

void metrics_prepare(struct stat_table *table)
{
    struct stat_event *end = table->events + table->event_count;
    for (struct stat_event *event = table->events; event < end; event++) {
        event->metric = (u8)kind_of(event);
        if (event->metric == KIND_CLOCK) {
            event->unit = "msec";
            event->numerator = 1;
            event->denominator = 1000000;
        } else if (!event->denominator) {
            event->numerator = event->denominator = 1;
        }
    }
    for (struct stat_event *event = table->events; event < end; event++) {
        const struct rule *rule = rule_of(event);
        event->base = partner(table, event, rule->form == FORM_RATE ? KIND_CLOCK : rule->base);
    }
}

static u64 value_of(const struct stat_table *table, const struct stat_event *event,
                    const struct stat_span *span)
{
    struct stat_sum sum;
    if (!event)
        return 0;
    stat_table_sum(table, event, span, &sum);
    return sum.count.value;
}

static void set_form(struct metric *metric, enum form form)
{
    static const char marks[][3] = {"", "", " ", "%", " %"};
    metric->times = form >= FORM_PERCENT ? 100 : 1;
    metric->decimals = form == FORM_SHORT || form == FORM_PERCENT ? 2 : 3;
    metric->mark = marks[form];
}

/* So much a second, with the largest of K, M and G that leaves it above 1. It is worked out in
 * millionths, which are as fine as any layout shows. */
static void set_rate(struct metric *metric, const struct stat_event *event)
{
    enum { MILLION = 1000000 };
    const char *prefix = "\0KMG";
    u64 times = 1000000000ULL * MILLION;
    if (!metric->over)
        return;
    for (;; prefix++, times /= 1000) {
        u64 counts = ratio_scale(metric->value, times, metric->over);
        u64 rate = ratio_scale(counts, event->numerator, event->denominator);
        if (*prefix == 'G' || (rate <= 1000ULL * MILLION && counts != ~0ULL)) {
            metric->value = rate;
            break;
        }
    }
    metric->over = MILLION;
    text_format(metric->unit, sizeof metric->unit, "%.1s/sec", prefix);
}

void metric_find(const struct stat_table *table, const struct stat_event *event,
                 const struct stat_span *span, u64 value, struct metric *metric)
{
    const struct rule *rule = rule_of(event);
    set_form(metric, rule->form);
    metric->value = value;
    metric->over =
        event->metric == KIND_CLOCK ? table->elapsed_ns : value_of(table, event->base, span);
    if (rule->form == FORM_RATE)
        set_rate(metric, event);
    else
        text_format(metric->unit, sizeof metric->unit,
                    event->metric >= KIND_LOAD_MISSES ? "of all %s accesses" : "%s", rule->unit);
}

void metric_find_stalls(const struct stat_table *table, const struct stat_event *event,
                        const struct stat_span *span, u64 value, struct metric *metric)
{
    metric->over = 0;
    if (event->metric != KIND_INSTRUCTIONS)
        return;
    u64 frontend = value_of(table, partner(table, event, KIND_FRONTEND_STALLS), span);
    u64 backend = value_of(table, partner(table, event, KIND_BACKEND_STALLS), span);
    set_form(metric, FORM_SHORT);
    metric->value = MAXIMUM(frontend, backend);
    metric->over = metric->value ? value : 0;
    text_format(metric->unit, sizeof metric->unit, "stalled cycles per insn");
}
