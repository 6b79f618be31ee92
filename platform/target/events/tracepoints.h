/* The tracepoints that tracefs lists. */
#ifndef TARGET_TRACEPOINTS_H
#define TARGET_TRACEPOINTS_H

#include "core/event/names.h"

/* Whether tracefs can be read; if not, why. */
bool tracepoints_available(struct error *error);
/* Gives each as "system:name". */
void tracepoint_names(name_visitor *visit, void *context);
/* Appends those that "system:name" matches, which may be none; * and ? are wildcards. */
bool tracepoints_resolve(struct event_list *list, const char *pattern, struct error *error);
/* Reads the event's `format` file, as file_read() does. */
int tracepoint_format(const struct event_spec *event, char *buffer, size_t capacity);

#endif
