#include "core/stream/stack_model.h"

/* Tokens below RELATIVE are dictionary slots; from there on they are distances, with 0 at LEVEL. */
enum { RELATIVE = 1 << 13, TOKENS = 1 << 20, LEVEL = 1 << 19, MOST_GAP = 1023, GUESSES = 3 };

struct walk {
    struct coder *coder;
    struct stack_model *model;
    struct dictionary *addresses;
    u64 base;
    u32 word_size;
    u32 slots; /* in the copy; as a word's slot, it marks the end */
    u32 shadow_start;
    u32 history; /* which guesses gave the last two words */
};

struct word {
    u32 slot;
    u32 token; /* 0 for the end, and for an address that is not in the dictionary yet */
};

/* Trying a `likely` token first spares most searches. */
static u32 token_of(const struct walk *walk, u64 value, u64 address, u32 likely)
{
    u64 token = value - address + LEVEL;
    if (token >= RELATIVE && token < TOKENS)
        return (u32)token;
    if (likely && likely < RELATIVE && walk->addresses->entries[likely].key == value)
        return likely;
    return dictionary_find(walk->addresses, value);
}

static u64 value_of(const struct walk *walk, u32 token, u64 address)
{
    return token >= RELATIVE ? address + token - LEVEL : dictionary_use(walk->addresses, token);
}

static u32 code_token(const struct walk *walk, unsigned context, u32 token, u64 value)
{
    struct stack_model *model = walk->model;
    if (!code_bit(walk->coder, &model->is_relative[context], token >= RELATIVE))
        return code_address(walk->coder, walk->addresses, value);
    unsigned shift = code_bit(walk->coder, &model->is_aligned, token % 4 == 0) ? 2 : 0;
    u64 coded = code_near(walk->coder, &model->distance, LEVEL >> shift, token >> shift) << shift;
    if (!READING(walk->coder))
        return token;
    if (coded >= RELATIVE && coded < TOKENS)
        return (u32)coded;
    walk->coder->broken = true;
    return LEVEL;
}

static struct stack_guess *guess_for(struct stack_model *model, u32 first, u32 second)
{
    return &model->guesses[hash_step(hash_step(first, 0), second) >> (32 - STACK_CONTEXT_BITS)];
}

static void learn(struct stack_guess *guess, u32 gap, u32 token)
{
    bool again = guess->gap == gap && guess->token == token;
    if (again || guess->streak)
        guess->streak = (again ? MINIMUM(guess->streak + 1U, 3U) : guess->streak / 2U) & 3U;
    else
        *guess = (struct stack_guess){token & (TOKENS - 1U), gap & MOST_GAP, 0};
}

static void put_register(const struct walk *walk, struct stack_room *room, u32 at, u64 value)
{
    if (READING(walk->coder))
        room->registers[at] = value;
}

static void put_word(const struct walk *walk, struct stack_room *room, u32 at, u32 slot, u64 value)
{
    if (READING(walk->coder)) {
        room->slots[at] = (u16)slot;
        room->words[at] = value;
    }
}

static void code_registers(const struct walk *walk, struct sample *sample, struct stack_room *room)
{
    struct coder *coder = walk->coder;
    struct stack_model *model = walk->model;
    struct user_state *user = &sample->user;
    model->registers_seen |=
        code_number(coder, &model->mask, user->register_mask & ~model->registers_seen);

    u64 seen = model->registers_seen, kept = user->register_mask, mask = 0;
    for (u32 at = 0, number = 0; seen; seen >>= 1, kept >>= 1, number++) {
        if (!(seen & 1) || !code_bit(coder, &model->register_is_kept[number], kept & 1))
            continue;
        mask |= 1ULL << number;
        u64 value = READING(coder) ? 0 : user->registers[at];
        if (code_bit(coder, &model->register_is_ip[number], value == sample->ip)) {
            value = sample->ip;
        } else {
            struct stack_guess *guess = guess_for(model, hash_address(sample->ip >> 6), number);
            u32 token = READING(coder) ? 0 : token_of(walk, value, walk->base, guess->token);
            if (guess->token &&
                code_bit(coder, &model->register_as_guessed[number], token == guess->token))
                token = guess->token;
            else
                token = code_token(walk, 2, token, value);
            learn(guess, 0, token);
            value = value_of(walk, token, walk->base);
        }
        put_register(walk, room, at++, value);
    }
    if (READING(coder))
        user->register_mask = mask;
}

static u32 *shadow_of(const struct walk *walk, u32 slot)
{
    return &walk->model->shadow[(walk->shadow_start + slot) % STACK_SHADOW_WORDS];
}

static bool is_same(struct word one, struct word other)
{
    return one.slot == other.slot && one.token == other.token;
}

/* Codes the first kept word at or after slot `from`. */
static struct word code_word(struct walk *walk, const struct word guesses[GUESSES], u32 streak,
                             u32 from, struct word word, u64 value)
{
    struct coder *coder = walk->coder;
    struct stack_model *model = walk->model;
    u32 agreement = 0, history = walk->history % 16;
    for (unsigned i = 1; i < GUESSES; i++)
        agreement = agreement * 2 + is_same(guesses[i], guesses[0]);

    for (unsigned i = 0; i < GUESSES; i++) {
        struct word guess = guesses[i];
        bool skip = i && (guess.slot >= walk->slots || !guess.token);
        for (unsigned j = 0; j < i; j++)
            skip |= is_same(guess, guesses[j]);
        if (!skip && code_bit(coder, &model->is_guess[i][history][agreement][streak],
                              is_same(word, guess))) {
            walk->history = history * 4 + i;
            return guess;
        }
    }
    walk->history = history * 4 + GUESSES;

    if (code_bit(coder, &model->ends, word.slot == walk->slots))
        return (struct word){walk->slots, 0};
    unsigned context = 0;
    if (guesses[1].slot < walk->slots &&
        code_bit(coder, &model->in_place[guesses[1].slot == guesses[0].slot],
                 word.slot == guesses[1].slot)) {
        word.slot = guesses[1].slot;
        context = guesses[1].token >= RELATIVE;
    } else {
        word.slot = from + code_bounded(coder, &model->gap, walk->slots - from, word.slot - from);
    }
    word.token = code_token(walk, context, word.token, value);
    return word;
}

static void code_words(struct walk *walk, struct user_state *user, struct stack_room *room)
{
    struct coder *coder = walk->coder;
    u32 count = 0, from = 0, shadowed = 0;
    u32 code = 0, code_slot = 0, earlier_code = 0;

    for (;; count++) {
        shadowed = MAXIMUM(shadowed, from);
        while (shadowed < walk->slots && !*shadow_of(walk, shadowed))
            shadowed++;
        struct stack_guess *near = guess_for(walk->model, code, from - code_slot);
        struct stack_guess *far =
            guess_for(walk->model, code + earlier_code * RELATIVE, from - code_slot);
        struct word guesses[GUESSES] = {
            {shadowed, shadowed < walk->slots ? *shadow_of(walk, shadowed) : 0},
            {from + far->gap, far->token},
            {from + near->gap, near->token}};

        struct word word = {walk->slots, 0};
        u64 value = 0;
        if (!READING(coder) && count < user->word_count) {
            word.slot = user->slots[count];
            value = user->words[count];
            word.token = token_of(walk, value, walk->base + word.slot * walk->word_size,
                                  guesses[guesses[0].slot != word.slot].token);
        }
        word = code_word(walk, guesses, far->streak, from, word, value);
        for (u32 slot = shadowed; slot < word.slot; slot++)
            *shadow_of(walk, slot) = 0;
        if (word.slot == walk->slots)
            break;
        *shadow_of(walk, word.slot) = word.token;
        learn(near, word.slot - from, word.token);
        learn(far, word.slot - from, word.token);
        value = value_of(walk, word.token, walk->base + word.slot * walk->word_size);
        put_word(walk, room, count, word.slot, value);
        from = word.slot + 1;
        if (word.token < RELATIVE) {
            earlier_code = code;
            code = word.token;
            code_slot = from;
        }
    }
    user->word_count = count;
}

void code_user_state(struct coder *coder, struct stack_model *model, struct dictionary *addresses,
                     struct sample *sample, struct stack_room *room)
{
    struct user_state *user = &sample->user;
    struct stack_window *last = &model->windows[sample->tid % STACK_THREADS];
    unsigned word_bits = user->word_size == 4 ? 2 : 3;

    u64 base = code_near(coder, &model->base, last->base, user->stack_base);
    if (!code_bit(coder, &model->same_size, user->stack_size == last->size)) {
        /* A copy that stops at the stack's top shrinks as the stack pointer rises. */
        u64 size = code_near(coder, &model->size, last->base + last->size - base, user->stack_size);
        coder->broken |= size > SAMPLE_MOST_STACK_BYTES;
        last->size = (u32)MINIMUM(size, SAMPLE_MOST_STACK_BYTES);
    }
    user->stack_base = last->base = base;
    user->stack_size = last->size;

    struct walk walk = {.coder = coder,
                        .model = model,
                        .addresses = addresses,
                        .base = base,
                        .word_size = user->word_size,
                        .slots = last->size >> word_bits,
                        .shadow_start =
                            ((u32)base >> word_bits) + (hash_step(0, sample->tid) >> 16)};
    if (READING(coder)) {
        user->registers = room->registers;
        user->slots = room->slots;
        user->words = room->words;
    }
    code_registers(&walk, sample, room);
    code_words(&walk, user, room);
}
