/* The model of registers and stack copies. A word is coded as a token: its dictionary slot, or its
 * distance from its own address if it points into the stack. It is predicted by the word that last
 * lay at that address, and by what last followed the code address before it. */
#ifndef CORE_STREAM_STACK_MODEL_H
#define CORE_STREAM_STACK_MODEL_H

#include "core/sample.h"
#include "core/stream/dictionary.h"

enum { STACK_THREADS = 16, STACK_SHADOW_WORDS = 8192, STACK_CONTEXT_BITS = 13 };

/* A token, and the number of dropped words before it. */
struct stack_guess {
    unsigned token : 20;
    unsigned gap : 10;
    unsigned streak : 2;
};

struct stack_window {
    u64 base;
    u32 size;
};

/* Starts as zeroes. */
struct stack_model {
    u64 registers_seen;
    struct probability same_size, in_place[2], ends, is_aligned, is_relative[3];
    struct stack_window windows[STACK_THREADS];
    struct probability register_is_ip[SAMPLE_MOST_REGISTERS];
    struct probability register_is_kept[SAMPLE_MOST_REGISTERS];
    struct probability register_as_guessed[SAMPLE_MOST_REGISTERS];
    struct number_model mask, base, size, gap, distance;
    struct probability is_guess[3][16][4][4];
    u32 shadow[STACK_SHADOW_WORDS]; /* tokens, by address */
    struct stack_guess guesses[1 << STACK_CONTEXT_BITS];
};

/* Where a reader puts a sample's user state. */
struct stack_room {
    u64 registers[SAMPLE_MOST_REGISTERS];
    u64 words[SAMPLE_MOST_STACK_WORDS];
    u16 slots[SAMPLE_MOST_STACK_WORDS];
};

/* The word size is already known. */
void code_user_state(struct coder *coder, struct stack_model *model, struct dictionary *addresses,
                     struct sample *sample, struct stack_room *room);

#endif
