/* The options that shape a table of counts, for the board's commands and for their replay on the
 * host. The caller owns the settings. */
#ifndef COMMON_TABLE_OPTIONS_H
#define COMMON_TABLE_OPTIONS_H

#include "core/fields.h"
#include "platform/common/options.h"

/* -x and -j; its settings are a struct layout. */
extern const struct option_group layout_options;
/* -A and --per-...; its settings are an enum aggregation. */
extern const struct option_group aggregation_options;

#endif
