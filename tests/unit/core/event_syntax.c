#include <string.h>

#include "core/event/names.h"
#include "core/event/terms.h"
#include "tests/support/check.h"

static struct event_list list;
static struct error error;

/* Knows whatever has a slash or a colon, and expands a star to two events. */
static bool resolve(struct event_list *to, const char *name, struct error *why)
{
    if (!strpbrk(name, "/:"))
        return error_set(why, "unknown %s", name);
    return event_list_append(to, name, why) &&
           (!strchr(name, '*') || event_list_append(to, name, why));
}

static bool parse(const char *text)
{
    list.count = 0;
    return event_list_parse(&list, text, resolve, &error);
}

static void generic_names_give_the_kernels_numbers(void)
{
    static const struct {
        const char *name;
        u32 type;
        u64 config;
    } cases[] = {{"cycles", 0, 0},         {"cpu-cycles", 0, 0},
                 {"branches", 0, 4},       {"branch-misses", 0, 5},
                 {"ref-cycles", 0, 9},     {"cs", 1, 3},
                 {"Major-Faults", 1, 6},   {"L1-dcache-loads", 3, 0},
                 {"l1d-miss", 3, 0x10000}, {"L1-icache-prefetch-misses", 3, 0x10201},
                 {"LLC-stores", 3, 0x102}, {"branch-load-misses", 3, 0x10005},
                 {"r1a8", 4, 0x1a8},       {"rffffffffffffffff", 4, ~0ULL}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        CHECK(parse(cases[i].name));
        CHECK_TEXT(list.events[0].name, cases[i].name);
        CHECK_EQUAL(list.events[0].type, cases[i].type);
        CHECK_EQUAL(list.events[0].config[0], cases[i].config);
    }
}

static void check_round_trip(void *count, const char *name)
{
    char again[EVENT_MOST_NAME];
    CHECK(parse(name));
    CHECK(event_generic_name(list.events[0].type, list.events[0].config[0], again));
    CHECK_TEXT(again, name);
    ++*(unsigned *)count;
}

static void every_listed_name_parses_to_its_own_event(void)
{
    unsigned count = 0;
    char name[EVENT_MOST_NAME];
    event_generic_names(check_round_trip, &count);
    CHECK_EQUAL(count, 10 + 12 + 7 * 6);
    CHECK(!event_generic_name(PERF_TYPE_HARDWARE, 99, name));
}

static void modifiers_set_flags(void)
{
    CHECK(parse("cycles:u,cycles:kh,cycles:ukh,cycles:ppD,a/b=1,c/k,sys:name:u,a/b/:H"));
    static const u32 flags[] = {ATTR_EXCLUDE_KERNEL | ATTR_EXCLUDE_HV,
                                ATTR_EXCLUDE_USER,
                                0,
                                2 << PRECISE_IP_SHIFT | ATTR_PINNED,
                                ATTR_EXCLUDE_USER | ATTR_EXCLUDE_HV,
                                ATTR_EXCLUDE_KERNEL | ATTR_EXCLUDE_HV,
                                ATTR_EXCLUDE_GUEST};
    CHECK_EQUAL(list.count, LENGTH_OF(flags));
    for (size_t i = 0; i < LENGTH_OF(flags); i++)
        CHECK_EQUAL(list.events[i].flags, flags[i]);
    CHECK_TEXT(list.events[3].name, "cycles:ppD");
    CHECK_TEXT(list.events[4].name, "a/b=1,c/k");
    CHECK_TEXT(list.events[5].name, "sys:name:u");
    CHECK(list.events[2].modes_given && !list.events[3].modes_given);
}

static void groups_share_a_leader_and_modifiers(void)
{
    CHECK(parse("cs, {cycles:k , s:*}:uD,{faults}"));
    static const u32 leaders[] = {0, 1, 1, 1, 4};
    CHECK_EQUAL(list.count, LENGTH_OF(leaders));
    for (size_t i = 0; i < LENGTH_OF(leaders); i++)
        CHECK_EQUAL(list.events[i].leader, leaders[i]);
    CHECK_EQUAL(list.events[1].flags, ATTR_EXCLUDE_HV | ATTR_PINNED);
    CHECK_EQUAL(list.events[3].flags, ATTR_EXCLUDE_HV | ATTR_EXCLUDE_KERNEL);
    CHECK_TEXT(list.events[1].name, "cycles:k");
}

static void errors_point_at_the_text(void)
{
    static const char *const cases[][2] = {{"", "an event at the end"},
                                           {"cs,,faults", "an event at ',faults'"},
                                           {"{cs,faults", "'}' at the end"},
                                           {"cs}", "',' at '}'"},
                                           {"{cs,{faults}}", "an event at '{faults}}'"},
                                           {"cs faults", "',' at 'faults'"},
                                           {"cs:", "at the end"},
                                           {"cs:ux,faults", "at 'x,faults'"},
                                           {"cycles:pppp", "at 'p'"},
                                           {"cpu/event=1,cs", "PMU/TERMS/ at 'cpu/event=1,cs'"},
                                           {"cycels:u", "unknown cycels"},
                                           {"L1-dcache-loads-stores", "unknown"},
                                           {"cycles-x", "unknown"},
                                           {"r10000000000000000", "unknown"},
                                           {"r12g", "unknown"}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        CHECK(!parse(cases[i][0]));
        CHECK_EQUAL(list.count, 0);
        if (!strstr(error.message, cases[i][1]))
            CHECK_TEXT(error.message, cases[i][1]);
    }
}

static void limits_are_refused(void)
{
    char name[300] = "a:";
    list.count = 0;
    for (unsigned i = 0; i < EVENT_LIST_MOST; i++)
        CHECK(event_list_parse(&list, "cs", resolve, &error));
    CHECK(!event_list_parse(&list, "faults", resolve, &error));
    CHECK_TEXT(error.message, "more than 64 events, at 'faults'");
    memset(name + 2, 'x', sizeof name - 3);
    CHECK(!parse(name) && strstr(error.message, "shorter"));
}

static void terms_spread_over_their_bits(void)
{
    struct event_spec event = {.config = {0xff}};
    CHECK(event_set_term(&event, "config:0-7,32-35", 0xa3c));
    CHECK(event_set_term(&event, "config1:63", 1));
    CHECK(event_set_term(&event, "config2", ~0ULL));
    CHECK_EQUAL(event.config[0], 0xa0000003cULL);
    CHECK_EQUAL(event.config[1], 1ULL << 63);
    CHECK_EQUAL(event.config[2], ~0ULL);
    CHECK(!event_set_term(&event, "config:0-7", 0x100));
    CHECK(!event_set_term(&event, "config:60-64", 1));
    CHECK(!event_set_term(&event, "config3:0-7", 1));
    CHECK(!event_set_term(&event, "config:", 0));
}

static void scales_become_fractions(void)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"2.3283064365386962890625e-10", 1 / 4294967296.0},
                 {"6.103515625e-5", 1 / 16384.0},
                 {"64", 64},
                 {"0.5", 0.5},
                 {"1E+3", 1000}};
    struct event_spec event = {0};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        CHECK(event_set_scale(&event, cases[i].text));
        double ratio = (double)event.numerator / (double)event.denominator / cases[i].value;
        CHECK(ratio > 1 - 1e-8 && ratio < 1 + 1e-8);
    }
    CHECK(!event_set_scale(&event, "1e30") && !event_set_scale(&event, "1e-30"));
    CHECK(!event_set_scale(&event, "1e") && !event_set_scale(&event, "x"));
}

static void the_nearest_name_is_found(void)
{
    static const char *const cases[][2] = {{"cycels", "cycles"},
                                           {"instrucions", "instructions"},
                                           {"l1_dcache_load_misses", "L1-dcache-load-misses"},
                                           {"zzzzzzzz", ""}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        struct nearest_name nearest = {cases[i][0], 4, ""};
        event_generic_names(name_consider, &nearest);
        CHECK_TEXT(nearest.name, cases[i][1]);
    }
}

static void wildcards_match(void)
{
    CHECK(name_matches("sched:*", "sched:sched_switch"));
    CHECK(name_matches("*:*_s?itch*", "sched:sched_switch"));
    CHECK(!name_matches("sched:*_wake", "sched:sched_wakeup"));
    CHECK(!name_matches("a?", "a"));
}

int main(void)
{
    RUN(generic_names_give_the_kernels_numbers);
    RUN(every_listed_name_parses_to_its_own_event);
    RUN(modifiers_set_flags);
    RUN(groups_share_a_leader_and_modifiers);
    RUN(errors_point_at_the_text);
    RUN(limits_are_refused);
    RUN(terms_spread_over_their_bits);
    RUN(scales_become_fractions);
    RUN(the_nearest_name_is_found);
    RUN(wildcards_match);
    return check_status();
}
