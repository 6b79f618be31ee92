/* Prints a table's row as aligned columns, as separated values or as a line of JSON, the way that
 * `perf stat` does. The caller owns the row and its text. */
#ifndef CORE_FIELDS_H
#define CORE_FIELDS_H

#include "core/text.h"

/* With neither, the layout is columns. */
struct layout {
    const char *separator;
    bool json;
};

struct row {
    struct text *text;
    struct layout layout;
    bool started;
};

static inline bool layout_is_columns(const struct layout *layout)
{
    return !layout->separator && !layout->json;
}

/* `key` is for JSON; `width` is for columns, and negative to align left. Only text is quoted. */
void row_number(struct row *row, const char *key, int width, const char *digits);
void row_text(struct row *row, const char *key, int width, const char *value);
void row_end(struct row *row);

/* Makes a name that another program chose fit to be a field, in place: what is not printable UTF-8
 * becomes '?', and a separator or quote that would split the row becomes '.'. */
void row_clean_name(const struct row *row, char *name);

#endif
