/* Reads the lines and fields of symbol lists in text form. A line lasts only for its callback. */
#ifndef HOST_TEXT_LINES_H
#define HOST_TEXT_LINES_H

#include <stdio.h>

#include "core/types.h"

typedef void line_taker(void *context, char *line);

/* Hands on each line of a text file as an editor or a terminal may have saved it, with no byte
 * order mark, colour codes, surrounding blanks or NULs. A line may be cut after 4096 bytes. */
void each_text_line(FILE *file, line_taker *take, void *context);
/* The same for the whole lines of a text that has no carriage returns or NULs, which it changes.
 * Returns what is left. */
char *each_line_within(char *text, size_t size, line_taker *take, void *context);
/* Reads a hexadecimal number, with or without 0x, and the blanks after it; NULL if not there. */
char *hexadecimal_field(char *text, u64 *value);

static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static inline char *skip_blanks(char *text)
{
    while (is_blank(*text))
        text++;
    return text;
}

#endif
