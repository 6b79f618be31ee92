#include "core/stream/chain_model.h"

enum { END = DICTIONARY_SLOTS + 1, UNSEEN, GUESSES = 4, LEAF_BLOCK_BITS = 6 };

/* The kernel's or the user's part of a chain. */
struct walk {
    struct coder *coder;
    struct chain_model *model;
    struct dictionary *addresses;
    struct kept_chain *kept;
    const u64 *frames;
    u64 *room;
    u32 depth; /* known only when writing */
    u32 limit;
    u32 shared; /* when writing: outer frames in common with `kept` */
    struct successors *narrow, *wide;
};

static struct successors *context_of(struct chain_model *model, u32 hash)
{
    struct successors *context = &model->contexts[hash >> (32 - CHAIN_CONTEXT_BITS)];
    unsigned check = hash >> (30 - CHAIN_CONTEXT_BITS) & 3;
    if (context->check != check)
        *context = (struct successors){.check = check & 3};
    return context;
}

static void learn(struct successors *context, u32 slot)
{
    if (context->latest == slot) {
        context->streak = MINIMUM(context->streak + 1U, 3U) & 3U;
    } else {
        context->earlier = context->latest;
        context->latest = slot & 0x1fffU;
        context->streak = 0;
    }
}

/* Returns the slot of frame `at`, or END. */
static u32 code_caller(struct walk *walk, u32 at)
{
    struct coder *coder = walk->coder;
    struct successors narrow = *walk->narrow, wide = *walk->wide;
    u32 guesses[GUESSES] = {narrow.latest, wide.latest, narrow.earlier, wide.earlier};
    bool ended = !READING(coder) && at == walk->depth;
    u64 address = READING(coder) || ended ? 0 : walk->frames[at];
    u32 slot = UNSEEN;
    bool may_end = true;

    for (unsigned i = 0; i < GUESSES && slot == UNSEEN; i++) {
        u32 guess = guesses[i];
        bool skip = !guess;
        for (unsigned j = 0; j < i; j++)
            skip |= guess == guesses[j];
        if (skip)
            continue;
        may_end &= guess != END;
        bool right =
            guess == END ? ended : !ended && walk->addresses->entries[guess].key == address;
        if (code_bit(coder,
                     &walk->model->is_guess[at <= 1][i][narrow.streak][wide.streak]
                                           [guesses[0] == guesses[1]],
                     right))
            slot = guess;
    }
    if (slot == UNSEEN)
        slot = may_end && code_bit(coder, &walk->model->ends[at <= 1], ended)
                   ? END
                   : code_address(coder, walk->addresses, address);
    learn(walk->narrow, slot);
    learn(walk->wide, slot);
    return slot;
}

/* Returns how many of the kept chain's frames follow frame `at`, plus one; 0 to go on coding. */
static u32 code_join(struct walk *walk, u32 at, u64 address)
{
    const struct kept_chain *kept = walk->kept;
    u32 outer = walk->depth - at - 1;
    u32 count = 0, chosen = 0;
    u8 places[CHAIN_KEPT_FRAMES];
    for (u32 i = kept->depth; i--;) {
        if (kept->frames[i] != address)
            continue;
        if (i == outer)
            chosen = count;
        places[count++] = (u8)i;
    }
    if (!count)
        return 0;

    u32 distance = kept->depth - 1 - places[0];
    u32 nearness = (u32)(distance > 1) + (distance > 5) + (distance > 15);
    bool joins = code_bit(walk->coder,
                          &walk->model->joins[walk->wide->joins][MINIMUM(count, 3) - 1][nearness],
                          outer < walk->shared);
    walk->wide->joins = (walk->wide->joins * 2U + joins) & 3U;
    if (!joins)
        return 0;
    if (count > 1)
        chosen = code_bounded(walk->coder, &walk->model->occurrence, count - 1, chosen);
    return places[count > 1 ? chosen : 0] + 1U;
}

/* `from` is the sampled address. Returns the part's depth. */
static u32 code_part(struct walk *walk, u64 from, bool kernel, bool sampled_here)
{
    struct coder *coder = walk->coder;
    struct chain_model *model = walk->model;
    struct kept_chain *kept = walk->kept;
    u32 at = 0, copied = 0;

    if (code_bit(coder, &model->is_empty[kernel][sampled_here], !walk->depth))
        return 0;
    while (!READING(coder) && walk->shared < MINIMUM(walk->depth, kept->depth) &&
           kept->frames[walk->shared] == walk->frames[walk->depth - 1 - walk->shared])
        walk->shared++;
    if (code_bit(coder, &model->starts_at_ip[kernel][sampled_here],
                 !READING(coder) && walk->frames[0] == from)) {
        if (READING(coder))
            walk->room[0] = from;
        at++;
    }

    u32 inner = hash_address(from) + at;
    walk->narrow = context_of(model, hash_step(inner, 1));
    walk->wide = context_of(model, hash_step(hash_address(from >> LEAF_BLOCK_BITS), 2 + at));
    for (u32 slot; !copied && at <= walk->limit && (slot = code_caller(walk, at)) != END; at++) {
        u64 address = dictionary_use(walk->addresses, slot);
        u32 hash = hash_address(address);
        if (READING(coder) && at < walk->limit)
            walk->room[at] = address;
        walk->narrow = context_of(model, hash_step(inner, hash));
        walk->wide = context_of(model, hash);
        inner = hash;
        copied = code_join(walk, at, address);
    }

    u32 rest = copied ? copied - 1 : 0;
    if (at + rest > walk->limit) {
        coder->broken = true;
        return 0;
    }
    for (u32 i = 0; READING(coder) && i < rest; i++)
        walk->room[at + i] = kept->frames[rest - 1 - i];
    at += rest;
    kept->depth = MINIMUM(at, CHAIN_KEPT_FRAMES);
    for (u32 i = rest; i < kept->depth; i++)
        kept->frames[i] = walk->frames[at - 1 - i];
    return at;
}

void code_chain(struct coder *coder, struct chain_model *model, struct dictionary *addresses,
                struct sample *sample, u64 *room)
{
    u32 depths[2] = {sample->depth - sample->kernel_depth, sample->kernel_depth};
    u32 done = 0;
    if (READING(coder))
        sample->chain = room;
    for (unsigned kernel = 2; kernel--;) {
        struct walk walk = {.coder = coder,
                            .model = model,
                            .addresses = addresses,
                            .kept =
                                &model->kept[kernel ? CHAIN_THREADS : sample->tid % CHAIN_THREADS],
                            .frames = sample->chain + done,
                            .room = room,
                            .depth = depths[kernel],
                            .limit = SAMPLE_MOST_FRAMES - done};
        depths[kernel] =
            code_part(&walk, sample->ip, kernel, (sample->mode == MODE_USER) != kernel);
        done += depths[kernel];
        if (READING(coder))
            room += depths[kernel];
    }
    sample->kernel_depth = depths[1];
    sample->depth = done;
}
