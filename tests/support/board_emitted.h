/* Catches what the recorder's modules emit, and reads it back through the real codec. */
#ifndef TESTS_BOARD_EMITTED_H
#define TESTS_BOARD_EMITTED_H

#include "platform/target/record/emit.h"

/* Points the emitter at a new stream in memory. */
void emitted_start(void);
/* The first call ends the writing. Gives `repeat` records only if `repeats` was set then. */
bool emitted_next(struct record *record, bool repeats);

#endif
