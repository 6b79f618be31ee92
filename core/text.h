/* Formatting and number parsing without stdio. A text collects bytes in its caller's buffer. */
#ifndef CORE_TEXT_H
#define CORE_TEXT_H

#include <stdarg.h>

#include "core/types.h"

/* Takes all of `size` bytes, or returns false. */
typedef bool write_callback(void *context, const void *bytes, size_t size);

struct text {
    char *buffer; /* NUL-terminated after every call */
    size_t capacity;
    size_t length;
    write_callback *write; /* empties a full buffer; without it the text is cut short */
    void *context;
    bool failed; /* a write failed, or the text was cut */
};

void text_put(struct text *text, char byte);
/* Knows %d %u %x (also with ll and z), %c %s %%, the flags - and 0, a width, a precision for %s,
 * and * for either. %s shows control characters as '?', so that names stay text. */
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(struct text *text, const char *format, va_list arguments);
/* Returns whether everything so far was written. */
bool text_flush(struct text *text);
/* Formats into `buffer`, cutting what does not fit, and returns it. */
char *text_format(char *buffer, size_t capacity, const char *format, ...) PRINTF_LIKE(3);
/* text_format with "%s". */
char *text_copy(char *buffer, size_t capacity, const char *string);

size_t text_length(const char *string);
/* The rest of `string` if it starts with `prefix`, else NULL. */
const char *text_after(const char *string, const char *prefix);
/* Likewise, for the first `part` anywhere in it. */
const char *text_past(const char *string, const char *part);
/* Reads digits of `base` (10, 16, or 0 for decimal unless 0x leads) and returns what follows them;
 * NULL if there are none or they overflow. */
const char *text_number(const char *string, unsigned base, u64 *value);
/* The same in base 10, for 32 bits. A failure leaves the value alone. */
const char *text_decimal(const char *string, u32 *value);

/* Why a call failed: the cause and the remedy, for a command to print. */
struct error {
    char message[400];
};

/* Always false, so that a function can `return error_set(...)`. */
bool error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2);

#endif
