/* Reads the lists that scripts hand to the capture tools: lines of words with one space between.
 * The parts point into the line, which lasts for one call of `take`. */
#ifndef TESTS_HOST_LINES_H
#define TESTS_HOST_LINES_H

#include "core/types.h"

/* Calls `take` with each line of standard input, without its newline. */
void lines_read(void (*take)(char *line));
/* Ends the text at the mark, and returns what followed, or NULL. A NULL text, which is a missing
 * part, ends the program. */
char *line_split(char *text, char mark);
/* These move *line past what they take, and to NULL at its end. */
char *line_word(char **line);
u64 line_number(char **line, int base);
/* Takes the next word only if it is this one. */
bool line_starts(char **line, const char *word);

#endif
