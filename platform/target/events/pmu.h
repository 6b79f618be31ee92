/* The PMUs that sysfs lists: their named events and terms, and the kinds of core. The module owns
 * its cache of the core PMUs. */
#ifndef TARGET_PMU_H
#define TARGET_PMU_H

#include "core/event/names.h"
#include "platform/target/events/events.h"

struct core_pmu {
    u32 type;
    bool arm; /* it takes ARM's architected event numbers */
    char cpus[EVENT_MOST_CPUS];
};

struct core_pmus {
    bool known;
    u32 count; /* more than one on big.LITTLE and hybrid machines */
    struct core_pmu pmus[EVENT_MOST_PARTS];
};

const struct core_pmus *pmus_of_cores(void);
/* -1 if there is no such PMU. */
int pmu_type(const char *pmu);

/* Fills the event from its name, "pmu/term,term=value/". */
bool pmu_resolve(struct event_spec *event, struct error *error);
/* Fills the event if its name alone is one of a PMU's, or of ARM's architected events. */
bool pmu_resolve_bare(struct event_spec *event);
/* Gives each named event as "pmu/name/". */
void pmu_event_names(name_visitor *visit, void *context);

/* ARM's architected number for a hardware or cache event; 0 if it has none. */
u32 pmu_arm_number(const struct event_spec *event);

#endif
