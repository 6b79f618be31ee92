#include "tests/support/host_lines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void lines_read(void (*take)(char *line))
{
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        line_split(line, '\n');
        take(line);
    }
    free(line);
}

char *line_split(char *text, char mark)
{
    if (!text) {
        fputs("a line or a frame lacks a part\n", stderr);
        exit(1);
    }
    char *at = strchr(text, mark);
    if (at)
        *at++ = '\0';
    return at;
}

char *line_word(char **line)
{
    char *word = *line;
    *line = line_split(word, ' ');
    return word;
}

u64 line_number(char **line, int base)
{
    return strtoull(line_word(line), NULL, base);
}

bool line_starts(char **line, const char *word)
{
    size_t length = strcspn(*line, " ");
    return length == strlen(word) && !strncmp(*line, word, length) && line_word(line);
}
