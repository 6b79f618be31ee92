/* The names that mean the same on every board, and ways to match names. */
#ifndef CORE_EVENT_NAMES_H
#define CORE_EVENT_NAMES_H

#include "core/event/list.h"

char letter_folded(char letter);

/* A word list is text such as "cycles|cpu-cycles instructions": spaces part its entries, and bars
 * the spellings of one entry. Finds the longest spelling that `*text` starts with, in any letter
 * case and up to a word's end, steps over it, and returns the entry's position; -1 if none. */
int words_match(const char *words, const char **text);

/* Sets the type and config from a hardware, software, cache or raw name at the start of `text`.
 * Returns what follows the name, or NULL if there is none. */
const char *event_generic(const char *text, struct event_spec *event);

typedef void name_visitor(void *context, const char *name);

/* Gives the first spelling of each entry. */
void words_visit(const char *words, name_visitor *visit, void *context);
/* Gives every hardware, software and cache event's usual name. */
void event_generic_names(name_visitor *visit, void *context);

/* The usual name of a hardware, software or cache event; false if it has none. */
bool event_generic_name(u32 type, u64 config, char name[EVENT_MOST_NAME]);

/* With * and ? in the pattern. */
bool name_matches(const char *pattern, const char *name);

/* The context of name_consider(), a visitor that keeps the name nearest to a mistyped one. */
struct nearest_name {
    const char *typed; /* shorter than EVENT_MOST_NAME */
    u32 distance;      /* set it to the least number of edits that is too many */
    char name[EVENT_MOST_NAME];
};

void name_consider(void *nearest, const char *name);

#endif
