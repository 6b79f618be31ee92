/* Interned strings: equal text gives the same pointer, valid until the program ends. Any thread
 * may ask. */
#ifndef HOST_NAMES_H
#define HOST_NAMES_H

#include "core/types.h"

const char *name_intern(const char *text);
const char *name_intern_length(const char *text, size_t length);
/* Interns text from a capture or a binary as valid UTF-8 with no control characters: each offending
 * byte becomes \xNN. Every name that the pipeline hands on for display went through this, so an
 * output need only quote what is special in its own syntax. */
const char *name_printable(const char *text);
/* Counts from 0 in order of first use; for keys and for arrays beside the names. */
u32 name_number(const char *interned);

#endif
