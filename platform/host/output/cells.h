/* How an entry's keys and a frame read as text, in perf's forms. */
#ifndef HOST_CELLS_H
#define HOST_CELLS_H

#include <stdio.h>

#include "platform/host/histogram/histogram.h"

/* The three parts in a row. Names can be very long, so they are not copied. */
struct cell {
    char before[32];
    const char *name;
    const char *after;
};

struct cell cell_of_key(const struct entry_key *key, enum field field);
/* As a call graph names it. */
struct cell cell_of_function(const struct named_function *function);
const char *field_title(enum field field);

/* In characters, not bytes. */
size_t name_width(const char *name);
size_t cell_width(const struct cell *cell);
void cell_print(FILE *out, const struct cell *cell);
/* Checks the value of -t. */
bool parse_separator(const char *text, const char **separator, struct error *error);
/* For a field among separated ones: the separator within it becomes '.', and a spreadsheet reads
 * it as text. */
void cell_print_separated(FILE *out, const struct cell *cell, const char *separator);
void print_repeated(FILE *out, char byte, size_t count);

#endif
