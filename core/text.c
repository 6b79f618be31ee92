#include "core/text.h"

struct conversion {
    int width;
    int precision;
    char padding;
    bool left;
};

bool text_flush(struct text *text)
{
    if (text->write && text->length) {
        text->failed |= !text->write(text->context, text->buffer, text->length);
        text->length = 0;
        text->buffer[0] = '\0';
    }
    return !text->failed;
}

void text_put(struct text *text, char byte)
{
    if (text->length + 1 >= text->capacity) {
        if (!text->write) {
            text->failed = true;
            return;
        }
        text_flush(text);
    }
    text->buffer[text->length++] = byte;
    text->buffer[text->length] = '\0';
}

static void put_padded(struct text *text, const struct conversion *how, const char *string)
{
    int length = 0;
    while (length != how->precision && string[length])
        length++;
    int gap = how->width - length;
    for (; !how->left && gap > 0; gap--)
        text_put(text, how->padding);
    for (int i = 0; i < length; i++) {
        bool control = (u8)string[i] < ' ' || string[i] == 0x7f;
        text_put(text, (char)(control ? '?' : string[i]));
    }
    for (; gap > 0; gap--)
        text_put(text, ' ');
}

static void put_number(struct text *text, const struct conversion *how, char kind, u64 value)
{
    char digits[22];
    char *first = digits + sizeof digits;
    unsigned base = kind == 'x' ? 16 : 10;
    bool negative = kind == 'd' && (s64)value < 0;
    if (negative)
        value = 0 - value;
    *--first = '\0';
    do {
        *--first = "0123456789abcdef"[value % base];
        value /= base;
    } while (value);
    if (negative)
        *--first = '-';
    put_padded(text, how, first);
}

static int read_size(const char **format, va_list *arguments)
{
    int size = 0;
    if (**format == '*') {
        ++*format;
        return va_arg(*arguments, int);
    }
    while (**format >= '0' && **format <= '9')
        size = size * 10 + *(*format)++ - '0';
    return size;
}

static const char *put_conversion(struct text *text, const char *format, va_list *arguments)
{
    struct conversion how = {.precision = -1, .left = *format == '-'};
    format += how.left;
    how.padding = *format == '0' ? '0' : ' ';
    format += *format == '0';
    how.width = read_size(&format, arguments);
    if (how.width < 0) {
        how.width = -how.width;
        how.left = true;
    }
    if (*format == '.') {
        format++;
        how.precision = read_size(&format, arguments);
    }
    bool wide = *format == 'l' || (*format == 'z' && sizeof(size_t) == sizeof(u64));
    while (*format == 'l' || *format == 'z')
        format++;

    if (*format == 's')
        put_padded(text, &how, va_arg(*arguments, const char *));
    else if (*format == '%')
        text_put(text, '%');
    else if (wide)
        put_number(text, &how, *format, va_arg(*arguments, u64));
    else {
        int value = va_arg(*arguments, int);
        if (*format == 'c')
            text_put(text, (char)value);
        else
            put_number(text, &how, *format, *format == 'd' ? (u64)(s64)value : (u32)value);
    }
    return format;
}

void text_vprintf(struct text *text, const char *format, va_list arguments)
{
    va_list rest;
    va_copy(rest, arguments);
    text->buffer[text->length] = '\0';
    for (; *format; format++) {
        if (*format == '%')
            format = put_conversion(text, format + 1, &rest);
        else
            text_put(text, *format);
    }
    va_end(rest);
}

void text_printf(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

char *text_format(char *buffer, size_t capacity, const char *format, ...)
{
    struct text text = {.buffer = buffer, .capacity = capacity};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return buffer;
}

char *text_copy(char *buffer, size_t capacity, const char *string)
{
    return text_format(buffer, capacity, "%s", string);
}

bool error_set(struct error *error, const char *format, ...)
{
    struct text text = {.buffer = error->message, .capacity = sizeof error->message};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return false;
}

size_t text_length(const char *string)
{
    size_t length = 0;
    while (string[length])
        length++;
    return length;
}

const char *text_after(const char *string, const char *prefix)
{
    while (*prefix)
        if (*string++ != *prefix++)
            return NULL;
    return string;
}

const char *text_past(const char *string, const char *part)
{
    const char *rest = NULL;
    while (*string && !rest)
        rest = text_after(string++, part);
    return rest;
}

static unsigned digit_value(char digit)
{
    unsigned decimal = (unsigned)(digit - '0');
    unsigned letter = (unsigned)((digit | 0x20) - 'a');
    if (decimal < 10)
        return decimal;
    return letter < 6 ? letter + 10 : 16;
}

const char *text_number(const char *string, unsigned base, u64 *value)
{
    if (base != 10 && string[0] == '0' && (string[1] | 0x20) == 'x') {
        string += 2;
        base = 16;
    } else if (!base) {
        base = 10;
    }
    const char *start = string;
    u64 number = 0;
    for (unsigned digit; (digit = digit_value(*string)) < base; string++) {
        if (__builtin_mul_overflow(number, base, &number) ||
            __builtin_add_overflow(number, digit, &number))
            return NULL;
    }
    *value = number;
    return string == start ? NULL : string;
}

const char *text_decimal(const char *string, u32 *value)
{
    u64 number;
    string = text_number(string, 10, &number);
    if (!string || number >> 32)
        return NULL;
    *value = (u32)number;
    return string;
}
