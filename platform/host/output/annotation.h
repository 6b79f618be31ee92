/* Prints one function's samples against its source lines and its instructions. */
#ifndef HOST_ANNOTATION_H
#define HOST_ANNOTATION_H

#include <stdio.h>

#include "platform/host/histogram/tally.h"
#include "platform/host/symbols/symbols.h"

/* All of it stays the caller's. */
struct annotated_instruction {
    u64 address;
    const char *text;
    const struct source_frame *source; /* NULL if unknown */
    struct weight weight;
};

struct annotation {
    const struct symbol *symbol;
    const char *event;
    struct weight whole; /* of the event */
    struct weight weight;
    const struct annotated_instruction *instructions;
    size_t count;
    bool show_samples;   /* numbers of samples in place of percentages */
    struct files *files; /* where the sources are */
};

void annotation_print(FILE *out, const struct annotation *annotation);

#endif
