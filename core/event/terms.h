/* The texts with which sysfs describes a PMU's events. */
#ifndef CORE_EVENT_TERMS_H
#define CORE_EVENT_TERMS_H

#include "core/event/list.h"

/* Spreads `value` over the bits that a format such as "config:0-7,32-35" names; a bare "config1" is
 * all of that word. False if the format is none, or the value does not fit. */
bool event_set_term(struct event_spec *event, const char *format, u64 value);

/* Sets the numerator and denominator from a decimal such as "6.103515625e-5". */
bool event_set_scale(struct event_spec *event, const char *scale);

#endif
