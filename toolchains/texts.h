/* The format of the board program's packed texts, and its decoder. pack-texts.c writes them after
 * the link, and lean-musl.c expands them before main().
 *
 * It is LZ77 with two Huffman codes a block, most significant bit first. The code lengths lead,
 * four bits each, 0 for an unused symbol. Then each token is a byte, the end, or a match's length.
 * A match goes on with the number of bits in its distance less one, and those bits but for the
 * leading 1. */
#ifndef TOOLCHAINS_TEXTS_H
#define TOOLCHAINS_TEXTS_H

enum {
    TEXT_BLOCKS = 2,
    TOKEN_END = 256, /* plus n, a match of n + 1 bytes */
    LONGEST_MATCH = 32,
    TOKENS = TOKEN_END + LONGEST_MATCH,
    DISTANCE_SIZES = 16,
    LENGTH_BITS = 4,
    LONGEST_CODE = 11,
    PACKED_SLACK = 2 /* bytes that the decoder may read past the end */
};

/* Indexed by the next LONGEST_CODE bits: a symbol, and below it the bits that were not its own. */
typedef unsigned short code_table[1 << LONGEST_CODE];

struct unpacker {
    const unsigned char *bytes;
    unsigned position; /* in bits */
    unsigned char *text;
    code_table distances, tokens;
};

static unsigned take_bits(struct unpacker *from, unsigned count)
{
    const unsigned char *at = from->bytes + from->position / 8;
    unsigned window = (unsigned)(at[0] << 16 | at[1] << 8 | at[2]) << from->position % 8;
    from->position += count;
    return (window & 0xffffff) >> (24 - count);
}

static void take_code(struct unpacker *from, unsigned symbols, code_table table)
{
    unsigned start = from->position;
    for (unsigned spare = LONGEST_CODE; spare--;) {
        from->position = start;
        for (unsigned symbol = 0; symbol < symbols; symbol++)
            if (take_bits(from, LENGTH_BITS) == LONGEST_CODE - spare)
                for (unsigned copies = 1U << spare; copies; copies--)
                    *table++ = (unsigned short)(symbol << LENGTH_BITS | spare);
    }
}

static unsigned take_symbol(struct unpacker *from, const code_table table)
{
    unsigned entry = table[take_bits(from, LONGEST_CODE)];
    from->position -= entry % (1 << LENGTH_BITS);
    return entry >> LENGTH_BITS;
}

static void take_block(struct unpacker *from)
{
    take_code(from, TOKENS, from->tokens);
    take_code(from, DISTANCE_SIZES, from->distances);
    unsigned char *text = from->text;
    for (unsigned token; (token = take_symbol(from, from->tokens)) != TOKEN_END;) {
        if (token < TOKEN_END) {
            *text++ = (unsigned char)token;
            continue;
        }
        unsigned bits = take_symbol(from, from->distances);
        const unsigned char *earlier = text - (1U << bits | take_bits(from, bits));
        for (; token >= TOKEN_END; token--)
            *text++ = *earlier++;
    }
    from->text = text;
}

static void unpack_texts(const unsigned char *packed, unsigned char *text)
{
    struct unpacker from;
    from.bytes = packed;
    from.position = 0;
    from.text = text;
    for (unsigned block = 0; block < TEXT_BLOCKS; block++)
        take_block(&from);
}

#endif
