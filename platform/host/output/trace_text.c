#include "platform/host/output/trace_text.h"

#include <ctype.h>
#include <stdio.h>

enum { MOST_WIDTH = 256, MOST_STRING = 4096 };

struct printing {
    const struct trace_term *terms;
    const struct trace_field *fields;
    const struct trace_data *data;
};

struct conversion {
    char flags[8];
    int width;
    int precision; /* -1 if none */
    u32 size;
};

static const struct trace_term *first_of(const struct printing *printing,
                                         const struct trace_term *term)
{
    return &printing->terms[term->first];
}

static const struct trace_term *next_of(const struct printing *printing,
                                        const struct trace_term *term)
{
    return &printing->terms[term->next];
}

/* The field that the term names, through any casts; or NULL. */
static const struct trace_field *field_of(const struct printing *printing,
                                          const struct trace_term *term)
{
    while (term->operation == TERM_CAST || term->operation == TERM_SIGNED_CAST)
        term = first_of(printing, term);
    return term->operation == TERM_FIELD ? &printing->fields[term->number] : NULL;
}

static u64 combine(u64 operator, u64 a, u64 b)
{
    switch (operator) {
    case OPERATOR('|', '|'):
        return a || b;
    case OPERATOR('&', '&'):
        return a && b;
    case OPERATOR('=', '='):
        return a == b;
    case OPERATOR('!', '='):
        return a != b;
    case OPERATOR('<', '='):
        return (s64)a <= (s64)b;
    case OPERATOR('>', '='):
        return (s64)a >= (s64)b;
    case OPERATOR('<', 0):
        return (s64)a < (s64)b;
    case OPERATOR('>', 0):
        return (s64)a > (s64)b;
    case OPERATOR('<', '<'):
        return a << b % 64;
    case OPERATOR('>', '>'):
        return a >> b % 64;
    case OPERATOR('|', 0):
        return a | b;
    case OPERATOR('^', 0):
        return a ^ b;
    case OPERATOR('&', 0):
        return a & b;
    case OPERATOR('+', 0):
        return a + b;
    case OPERATOR('-', 0):
        return a - b;
    case OPERATOR('*', 0):
        return a * b;
    case OPERATOR('/', 0):
        return b ? a / b : 0;
    default:
        return b ? a % b : 0;
    }
}

static u64 number_of(const struct printing *printing, const struct trace_term *term)
{
    const struct trace_term *first = first_of(printing, term);
    const struct trace_term *second = next_of(printing, first);
    const struct trace_field *field = field_of(printing, first);
    switch (term->operation) {
    case TERM_FIELD:
        return trace_field_number(&printing->fields[term->number], printing->data, 0);
    case TERM_ITEM:
        return field ? trace_field_number(field, printing->data, number_of(printing, second)) : 0;
    case TERM_LENGTH:
        return field ? trace_field_bytes(field, printing->data).left : 0;
    case TERM_CAST:
    case TERM_SIGNED_CAST:
        return trace_narrowed(number_of(printing, first),
                              term->number ? (u32)term->number : printing->data->word_size,
                              term->operation == TERM_SIGNED_CAST);
    case TERM_UNARY: {
        u64 value = number_of(printing, first);
        return term->number == '-'   ? -value
               : term->number == '~' ? ~value
               : term->number == '!' ? !value
                                     : value;
    }
    case TERM_BINARY:
        return combine(term->number, number_of(printing, first), number_of(printing, second));
    case TERM_CHOICE:
        return number_of(printing, number_of(printing, first) ? second : next_of(printing, second));
    case TERM_UNKNOWN_NAME:
        return ~0ULL;
    default:
        return term->number;
    }
}

/* `entry` is the first list of a value and a name. With a separator the values are masks. */
static void put_names(const struct printing *printing, u64 value, const char *separator,
                      const struct trace_term *entry, struct text *out)
{
    const char *before = "";
    for (; entry->operation == TERM_LIST && entry->first; entry = next_of(printing, entry)) {
        u64 wanted = number_of(printing, first_of(printing, entry));
        const char *name = next_of(printing, first_of(printing, entry))->text;
        if (!*name || (separator ? !wanted || (value & wanted) != wanted : value != wanted))
            continue;
        text_printf(out, "%s%s", before, name);
        if (!separator)
            return;
        value &= ~wanted;
        before = separator;
    }
    if (value || !separator)
        text_printf(out, "%s0x%llx", before, value);
}

static void put_hex(struct cursor bytes, u64 most, const char *separator, struct text *out)
{
    for (size_t i = 0; i < MINIMUM(bytes.left, most); i++)
        text_printf(out, "%s%02x", i ? separator : "", bytes.at[i]);
}

static void put_items(const struct trace_field *field, const struct trace_data *data, u64 count,
                      u64 item_size, struct text *out)
{
    struct trace_field sized = *field;
    sized.item_size = (u32)MINIMUM(MAXIMUM(item_size, 1), sizeof(u64));
    sized.is_signed = false;
    count = MINIMUM(count, trace_field_bytes(field, data).left / sized.item_size);
    text_put(out, '{');
    for (u64 i = 0; i < count; i++)
        text_printf(out, "%s0x%llx", i ? "," : "", trace_field_number(&sized, data, i));
    text_put(out, '}');
}

static void put_field_text(const struct trace_field *field, const struct trace_data *data,
                           struct text *out)
{
    struct cursor bytes = trace_field_bytes(field, data);
    if (field->shape == TRACE_NUMBER) /* a pointer to text that stayed in the kernel */
        text_printf(out, "%llx", trace_field_number(field, data, 0));
    else
        text_printf(out, "%.*s", (int)bytes.left, (const char *)bytes.at);
}

static void put_string(const struct printing *printing, const struct trace_term *term,
                       struct text *out)
{
    const struct trace_term *first = first_of(printing, term);
    const struct trace_term *second = next_of(printing, first);
    const struct trace_term *third = next_of(printing, second);
    const struct trace_field *array = field_of(printing, first);
    enum trace_operation operation = term->operation;
    if (field_of(printing, term))
        put_field_text(field_of(printing, term), printing->data, out);
    else if (operation == TERM_CHOICE)
        put_string(printing, number_of(printing, first) ? second : third, out);
    else if (operation == TERM_FLAGS)
        put_names(printing, number_of(printing, first), second->text, third, out);
    else if (operation == TERM_SYMBOLIC)
        put_names(printing, number_of(printing, first), NULL, second, out);
    else if (array && (operation == TERM_HEX || operation == TERM_HEX_JOINED))
        put_hex(trace_field_bytes(array, printing->data), number_of(printing, second),
                operation == TERM_HEX ? " " : "", out);
    else if (array && operation == TERM_ARRAY)
        put_items(array, printing->data, number_of(printing, second), number_of(printing, third),
                  out);
    else
        text_printf(out, "%s", term->text);
}

/* The kernel's %p with the letters that follow it. */
static void put_pointer(const struct printing *printing, const struct trace_term *term,
                        const char *letters, struct text *out)
{
    const struct trace_field *field = field_of(printing, term);
    if (!field || field->shape == TRACE_NUMBER) {
        u64 address = trace_narrowed(number_of(printing, term), printing->data->word_size, false);
        text_printf(out, address ? "0x%llx" : "(nil)", address);
        return;
    }
    struct cursor bytes = trace_field_bytes(field, printing->data);
    const u8 *at = bytes.at;
    if (tolower((u8)letters[0]) == 'i' && letters[1] == '4' && bytes.left >= 4)
        text_printf(out, "%u.%u.%u.%u", at[0], at[1], at[2], at[3]);
    else if (tolower((u8)letters[0]) == 'i' && letters[1] == '6' && bytes.left >= 16)
        for (int i = 0; i < 16; i += 2)
            text_printf(out, "%s%x", i ? ":" : "", load_u16(at + i, true));
    else
        put_hex(bytes, bytes.left, letters[0] == 'M' ? ":" : "", out);
}

static void put_number(const struct conversion *conversion, char letter, u64 value,
                       struct text *out)
{
    char format[24];
    char digits[MOST_WIDTH + 8];
    text_format(format, sizeof format, "%%%s*.*ll%c", conversion->flags, letter);
    snprintf(digits, sizeof digits, format, conversion->width, conversion->precision,
             trace_narrowed(value, conversion->size, letter == 'd' || letter == 'i'));
    text_printf(out, "%s", digits);
}

static int take_width(const struct printing *printing, const char **format,
                      const struct trace_term **argument)
{
    u64 width = 0;
    if (**format == '*') {
        width = number_of(printing, *argument);
        *argument = next_of(printing, *argument);
        ++*format;
    } else {
        text_number(*format, 10, &width);
        *format += strspn(*format, "0123456789");
    }
    return (int)MINIMUM(width, MOST_WIDTH);
}

/* Starts after the % and returns what follows the conversion. */
static const char *convert(const struct printing *printing, const char *format,
                           const struct trace_term **argument, struct text *out)
{
    struct conversion conversion = {.precision = -1, .size = 4};
    size_t length = strspn(format, "-+ #0");
    memcpy(conversion.flags, format, MINIMUM(length, sizeof conversion.flags - 1));
    format += length;
    conversion.width = take_width(printing, &format, argument);
    if (*format == '.') {
        format++;
        conversion.precision = take_width(printing, &format, argument);
    }
    length = strspn(format, "hlLzZt");
    if (length && *format == 'h')
        conversion.size = length == 1 ? 2 : 1;
    else if (length)
        conversion.size = length > 1 || *format == 'L' ? 8 : printing->data->word_size;
    format += length;
    char letter = *format;
    if (!letter)
        return format;
    format++;
    if (strchr("diuxXo", letter)) {
        put_number(&conversion, letter, number_of(printing, *argument), out);
    } else if (letter == 'p') {
        put_pointer(printing, *argument, format, out);
        while (isalnum((u8)*format))
            format++;
    } else if (letter == 'c') {
        text_printf(out, "%s", (char[]){(char)number_of(printing, *argument), 0});
    } else {
        char buffer[MOST_STRING];
        struct text string = {.buffer = buffer, .capacity = sizeof buffer};
        buffer[0] = 0;
        put_string(printing, *argument, &string);
        text_printf(out, strchr(conversion.flags, '-') ? "%-*.*s" : "%*.*s", conversion.width,
                    conversion.precision < 0 ? MOST_STRING : conversion.precision, buffer);
    }
    *argument = next_of(printing, *argument);
    return format;
}

static void put_all_fields(const struct trace_printer *printer, const struct trace_data *data,
                           struct text *out)
{
    const char *space = "";
    for (size_t i = 0; i < printer->fields.count && !out->failed; i++) {
        const struct trace_field *field = &printer->fields.items[i];
        if (text_after(field->name, "common_"))
            continue;
        text_printf(out, "%s%s=", space, field->name);
        space = " ";
        if (field->is_text)
            put_field_text(field, data, out);
        else if (field->shape != TRACE_NUMBER)
            put_items(field, data, ~0ULL, field->item_size, out);
        else
            text_printf(out,
                        field->is_pointer  ? "0x%llx"
                        : field->is_signed ? "%lld"
                                           : "%llu",
                        trace_field_number(field, data, 0));
    }
}

void trace_print(const struct trace_printer *printer, const struct trace_data *data,
                 struct text *out)
{
    if (!printer->format) {
        put_all_fields(printer, data, out);
        return;
    }
    struct printing printing = {printer->terms.items, printer->fields.items, data};
    const struct trace_term *argument = next_of(&printing, &printing.terms[printer->format]);
    for (const char *format = printing.terms[printer->format].text; *format && !out->failed;) {
        size_t plain = strcspn(format, "%");
        text_printf(out, "%.*s", (int)plain, format);
        format += plain;
        if (text_after(format, "%%")) {
            text_put(out, '%');
            format += 2;
        } else if (*format) {
            format = convert(&printing, format + 1, &argument, out);
        }
    }
}

void trace_printer_start(struct trace_printer *printer, const char *format)
{
    static const char label[] = "\nprint fmt:";
    const char *line = strstr(format, label);
    *printer = (struct trace_printer){0};
    trace_fields_parse(&printer->fields, format);
    if (line)
        printer->format = trace_parse(&printer->terms, &printer->fields, line + strlen(label));
}

void trace_printer_free(struct trace_printer *printer)
{
    free(printer->fields.items);
    free(printer->terms.items);
}
