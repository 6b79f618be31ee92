/* The fields of a tracepoint, as its `format` file lays them out, and their values in a sample. */
#ifndef HOST_TRACE_FIELDS_H
#define HOST_TRACE_FIELDS_H

#include "platform/host/base/cursor.h"
#include "platform/host/base/memory.h"

struct trace_field {
    const char *name; /* interned */
    /* A dynamic field holds where its bytes lie: from the data's start, or from its own end. */
    enum { TRACE_NUMBER, TRACE_ARRAY, TRACE_DYNAMIC, TRACE_RELATIVE } shape;
    u32 offset;
    u32 size;
    u32 item_size;
    bool is_signed;
    bool is_text;
    bool is_pointer;
};

/* The caller frees `items`. */
typedef ARRAY(struct trace_field) trace_fields;

/* One sample's raw data. */
struct trace_data {
    const u8 *bytes;
    u32 size;
    u32 word_size;
    bool big_endian;
};

void trace_fields_parse(trace_fields *fields, const char *format);
/* As many of the field's bytes as the data holds. */
struct cursor trace_field_bytes(const struct trace_field *field, const struct trace_data *data);
/* An array's item, or with index 0 a number; 0 past the end. */
u64 trace_field_number(const struct trace_field *field, const struct trace_data *data, u64 index);
/* The low `size` bytes of the value, widened again. */
u64 trace_narrowed(u64 value, u32 size, bool is_signed);

#endif
