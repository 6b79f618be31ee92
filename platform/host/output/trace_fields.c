#include "platform/host/output/trace_fields.h"

#include <ctype.h>

#include "core/text.h"
#include "platform/host/base/names.h"

static u32 number_after(const char *line, const char *label)
{
    const char *at = strstr(line, label);
    u64 value = 0;
    if (at)
        text_number(at + strlen(label), 10, &value);
    return (u32)MINIMUM(value, 0xffff);
}

/* "field:char prev_comm[16]; offset:8; size:16; signed:0;" */
static void add_field(trace_fields *fields, char *line)
{
    struct trace_field field = {.offset = number_after(line, "offset:"),
                                .size = number_after(line, "size:"),
                                .is_signed = number_after(line, "signed:")};
    char *end = line + strcspn(line, ";");
    *end = 0;
    field.item_size = field.size;
    if (end[-1] == ']' && strchr(line, '[')) {
        end = strrchr(line, '[');
        u32 count = number_after(end, "[");
        field.shape = TRACE_ARRAY;
        field.item_size = count && count <= field.size ? field.size / count : 1;
    }
    char *name = end;
    while (isalnum((u8)name[-1]) || name[-1] == '_')
        name--;
    field.name = name_intern_length(name, (size_t)(end - name));
    *name = 0;
    if (strstr(line, "__data_loc") || strstr(line, "__rel_loc")) {
        field.shape = strstr(line, "__rel_loc") ? TRACE_RELATIVE : TRACE_DYNAMIC;
        field.item_size = 1;
    }
    field.is_pointer = strchr(line, '*');
    field.is_text =
        field.shape != TRACE_NUMBER && strstr(line, "char") && !strstr(line, "unsigned");
    *ARRAY_PUSH(*fields) = field;
}

void trace_fields_parse(trace_fields *fields, const char *format)
{
    char *copy = memory_printf("%s", format);
    char *rest = NULL;
    for (char *line = strtok_r(copy, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        if (text_after(line + strspn(line, " \t"), "field:"))
            add_field(fields, line);
    free(copy);
}

static struct cursor part_of(const struct trace_data *data, u32 offset, u32 size)
{
    offset = MINIMUM(offset, data->size);
    return (struct cursor){data->bytes + offset, MINIMUM(size, data->size - offset),
                           data->big_endian, false};
}

struct cursor trace_field_bytes(const struct trace_field *field, const struct trace_data *data)
{
    bool to_the_end = field->shape == TRACE_ARRAY && !field->size;
    struct cursor bytes = part_of(data, field->offset, to_the_end ? data->size : field->size);
    if (field->shape < TRACE_DYNAMIC)
        return bytes;
    u32 place = cursor_u32(&bytes);
    u32 base = field->shape == TRACE_RELATIVE ? field->offset + field->size : 0;
    return part_of(data, base + (place & 0xffff), place >> 16);
}

u64 trace_narrowed(u64 value, u32 size, bool is_signed)
{
    if (!size || size >= sizeof value)
        return value;
    u64 sign = 1ULL << (8 * size - 1);
    value &= 2 * sign - 1;
    return is_signed ? (value ^ sign) - sign : value;
}

u64 trace_field_number(const struct trace_field *field, const struct trace_data *data, u64 index)
{
    struct cursor bytes = trace_field_bytes(field, data);
    u32 size = field->item_size;
    cursor_take(&bytes, index, MAXIMUM(size, 1));
    u64 value = size == 1   ? cursor_u8(&bytes)
                : size == 2 ? cursor_u16(&bytes)
                : size == 4 ? cursor_u32(&bytes)
                            : cursor_u64(&bytes);
    return trace_narrowed(value, size, field->is_signed);
}
