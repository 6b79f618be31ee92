/* Shows a tracepoint's data as the kernel's trace file would, by the `print fmt` of its format. One
 * that calls into the kernel gives each field as name=value instead. */
#ifndef HOST_TRACE_TEXT_H
#define HOST_TRACE_TEXT_H

#include "core/text.h"
#include "platform/host/output/trace_syntax.h"

/* It owns its arrays. */
struct trace_printer {
    trace_fields fields;
    trace_terms terms;
    u32 format; /* the term of the format string, which its arguments follow; or 0 */
};

void trace_printer_start(struct trace_printer *printer, const char *format);
/* What it adds may hold any bytes but control characters. */
void trace_print(const struct trace_printer *printer, const struct trace_data *data,
                 struct text *out);
void trace_printer_free(struct trace_printer *printer);

#endif
