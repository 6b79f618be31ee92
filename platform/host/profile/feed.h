/* Reads a profile's inputs one after another, and keeps its list of captures and the machine model
 * of the current one. Pieces of one recording are one capture. */
#ifndef HOST_FEED_H
#define HOST_FEED_H

#include "platform/host/input/paths.h"
#include "platform/host/profile/profile.h"

/* A symbol that was read ahead, and how many machine records came before it in its input. */
struct early_symbol {
    u32 machines;
    struct symbol_record as;
    const char *name;
};

struct feed {
    struct profile *profile;
    struct input_options options;
    struct input_paths paths;
    size_t next_path;
    struct input input;
    bool input_is_open;
    bool input_is_new; /* no record has come from it yet */
    u32 machines;      /* machine records in this input so far */
    u32 input_gaps;    /* as of the last record */
    struct capture *capture;
    struct machine *machine;
    struct capture *blank_capture; /* `capture`, while it has had no record */
    u64 piece;                     /* the number of the capture's latest */
    bool after_gap; /* the last record does not follow straight on from the one before */
    ARRAY(struct early_symbol) early_symbols;
    size_t next_early_symbol;
};

void feed_open(struct feed *feed, struct profile *profile, const struct profile_options *options);
/* The next record, already applied to `capture` and `machine`. False at the end, or with the
 * profile's `failed` set. */
bool feed_next(struct feed *feed, struct record *record);
void feed_close(struct feed *feed);

#endif
