#include "toolchains/pack-texts.h"

#include <assert.h>
#include <string.h>

#include "toolchains/texts.h"

enum { MOST_TEXT = 1 << DISTANCE_SIZES, PASSES = 6 };

struct code {
    unsigned symbols;
    unsigned uses[TOKENS];
    unsigned lengths[TOKENS];
    unsigned words[TOKENS];
};

/* What can be done at a place in the text, and the best of that. */
struct place {
    unsigned short nearest[LONGEST_MATCH + 1]; /* the distance of a match, by length; 0 for none */
    unsigned cost;                             /* in bits, from here to the end */
    unsigned length;
};

struct packer {
    const unsigned char *text;
    size_t start, end; /* of the block */
    unsigned char *packed;
    size_t room;
    size_t position; /* in bits */
    struct code tokens;
    struct code distances;
    struct place places[MOST_TEXT + 1];
};

static void find_matches(struct packer *packer, size_t at)
{
    const unsigned char *here = packer->text + at;
    unsigned longest = 0;
    for (size_t distance = 1; distance <= at; distance++)
        for (unsigned length = 0; length < LONGEST_MATCH && at + length < packer->end &&
                                  here[length] == (here - distance)[length];)
            if (++length > longest)
                packer->places[at].nearest[longest = length] = (unsigned short)distance;
}

static unsigned bits_after_first(unsigned distance)
{
    unsigned bits = 0;
    while (distance >>= 1)
        bits++;
    return bits;
}

static unsigned cost_of(const struct code *code, unsigned symbol)
{
    return code->lengths[symbol] ? code->lengths[symbol] : LONGEST_CODE;
}

/* The cheapest tokens under the present codes. */
static void choose_tokens(struct packer *packer)
{
    packer->places[packer->end].cost = 0;
    for (size_t at = packer->end; at-- > packer->start;) {
        struct place *place = &packer->places[at];
        place->length = 1;
        place->cost = cost_of(&packer->tokens, packer->text[at]) + place[1].cost;
        for (unsigned length = 2; length <= LONGEST_MATCH && place->nearest[length]; length++) {
            unsigned bits = bits_after_first(place->nearest[length]);
            unsigned cost = cost_of(&packer->tokens, TOKEN_END + length - 1) +
                            cost_of(&packer->distances, bits) + bits + place[length].cost;
            if (cost < place->cost) {
                place->cost = cost;
                place->length = length;
            }
        }
    }
}

/* From the longest codes, shortens the one that saves most for the code space it takes, while any
 * can be. */
static void fit_code(struct code *code)
{
    unsigned space = 1 << LONGEST_CODE;
    for (unsigned symbol = 0; symbol < code->symbols; symbol++) {
        code->lengths[symbol] = code->uses[symbol] ? LONGEST_CODE : 0;
        space -= code->uses[symbol] != 0;
    }
    for (;;) {
        unsigned best = 0, best_saving = 0;
        for (unsigned symbol = 0; symbol < code->symbols; symbol++) {
            unsigned length = code->lengths[symbol];
            unsigned saving = code->uses[symbol] << length;
            if (length > 1 && 1U << (LONGEST_CODE - length) <= space && saving > best_saving) {
                best = symbol;
                best_saving = saving;
            }
        }
        if (!best_saving)
            break;
        space -= 1U << (LONGEST_CODE - code->lengths[best]--);
    }
    memset(code->uses, 0, sizeof code->uses);
}

static void put_bits(struct packer *packer, unsigned value, unsigned count)
{
    for (; count--; packer->position++) {
        size_t at = packer->position / 8;
        unsigned bit = 0x80U >> packer->position % 8;
        if (at < packer->room)
            packer->packed[at] =
                (unsigned char)((packer->packed[at] & (0 - 2 * bit)) | (value >> count & 1) * bit);
    }
}

static void put_code(struct packer *packer, struct code *code)
{
    for (unsigned symbol = 0; symbol < code->symbols; symbol++)
        put_bits(packer, code->lengths[symbol], LENGTH_BITS);
    for (unsigned length = 1, word = 0; length <= LONGEST_CODE; length++, word *= 2)
        for (unsigned symbol = 0; symbol < code->symbols; symbol++)
            if (code->lengths[symbol] == length)
                code->words[symbol] = word++;
}

static void put_symbol(struct packer *packer, struct code *code, unsigned symbol)
{
    code->uses[symbol]++;
    put_bits(packer, code->words[symbol], code->lengths[symbol]);
}

static void put_block(struct packer *packer)
{
    put_code(packer, &packer->tokens);
    put_code(packer, &packer->distances);
    for (size_t at = packer->start; at < packer->end; at += packer->places[at].length) {
        unsigned length = packer->places[at].length;
        if (length == 1) {
            put_symbol(packer, &packer->tokens, packer->text[at]);
            continue;
        }
        unsigned distance = packer->places[at].nearest[length];
        put_symbol(packer, &packer->tokens, TOKEN_END + length - 1);
        put_symbol(packer, &packer->distances, bits_after_first(distance));
        put_bits(packer, distance, bits_after_first(distance));
    }
    put_symbol(packer, &packer->tokens, TOKEN_END);
}

static void pack_block(struct packer *packer)
{
    size_t position = packer->position;
    packer->tokens = (struct code){.symbols = TOKENS};
    packer->distances = (struct code){.symbols = DISTANCE_SIZES};
    for (size_t at = packer->start; at < packer->end; at++)
        find_matches(packer, at);
    /* The tokens and the codes each depend on the other. A pass writes only to count symbols. */
    for (unsigned pass = 0; pass < PASSES; pass++) {
        choose_tokens(packer);
        put_block(packer);
        packer->position = position;
        fit_code(&packer->tokens);
        fit_code(&packer->distances);
    }
    put_block(packer);
}

size_t pack_texts(const unsigned char *text, size_t first_size, size_t size, unsigned char *packed,
                  size_t room)
{
    static struct packer packer;
    static unsigned char unpacked[MOST_TEXT];
    if (size > MOST_TEXT)
        return 0;
    memset(&packer, 0, sizeof packer);
    packer.text = text;
    packer.packed = packed;
    packer.room = room;
    for (unsigned block = 0; block < TEXT_BLOCKS; block++) {
        packer.start = packer.end;
        packer.end = block ? size : first_size;
        pack_block(&packer);
    }

    size_t packed_size = (packer.position + 7) / 8;
    if (packed_size + PACKED_SLACK >= room)
        return 0;
    unpack_texts(packed, unpacked);
    assert(!memcmp(unpacked, text, size));
    return packed_size;
}
