/* A tracepoint's format, shown with its own bytes as the data. */
#include "platform/host/output/trace_text.h"

int LLVMFuzzerTestOneInput(const u8 *bytes, size_t size)
{
    char buffer[4096];
    struct text out = {.buffer = buffer, .capacity = sizeof buffer};
    struct trace_printer printer;
    char *format = memory_printf("%.*s", (int)size, (const char *)bytes);
    trace_printer_start(&printer, format);
    trace_print(&printer, &(struct trace_data){bytes, (u32)size, 4U << size % 2, size % 3}, &out);
    trace_printer_free(&printer);
    free(format);
    return 0;
}
