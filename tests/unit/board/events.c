#include <string.h>

#include "platform/target/events/events.h"
#include "tests/support/check.h"

static void a_pmus_cpus_decide_for_its_whole_group(void)
{
    static struct event_list list;
    struct error error;
    CHECK(events_add(&list, "cs,{faults,dummy}", &error));
    text_format(list.events[2].cpus, EVENT_MOST_CPUS, "0,4-5");
    for (int cpu = 0; cpu < 8; cpu++) {
        CHECK_EQUAL(event_parts(&list, 0, cpu), 1);
        CHECK_EQUAL(event_parts(&list, 1, cpu), cpu == 0 || cpu == 4 || cpu == 5);
        CHECK_EQUAL(event_parts(&list, 2, cpu), event_parts(&list, 1, cpu));
    }
}

static void fields_are_read_unaligned_signed_and_within_bounds(void)
{
    const s32 narrow = -38;
    const s64 wide = -5000000000;
    u8 raw[13];
    memcpy(raw + 1, &narrow, sizeof narrow);
    memcpy(raw + 5, &wide, sizeof wide);
    CHECK_EQUAL(trace_field_value(&(struct trace_field){1, 4}, raw, sizeof raw), narrow);
    CHECK_EQUAL(trace_field_value(&(struct trace_field){5, 8}, raw, sizeof raw), wide);
    CHECK_EQUAL(trace_field_value(&(struct trace_field){6, 8}, raw, sizeof raw), 0);
}

int main(void)
{
    RUN(a_pmus_cpus_decide_for_its_whole_group);
    RUN(fields_are_read_unaligned_signed_and_within_bounds);
    return check_status();
}
