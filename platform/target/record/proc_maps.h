/* The lines of /proc/PID/maps. */
#ifndef RECORD_PROC_MAPS_H
#define RECORD_PROC_MAPS_H

#include "platform/target/record/mappings.h"

/* False unless the line is an executable mapping. The path points into the line. */
bool proc_maps_parse(const char *line, struct new_mapping *mapping);

#endif
