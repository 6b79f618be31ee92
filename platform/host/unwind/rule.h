/* How to get from one frame to its caller's: what tables and code analysis both compile an address
 * to. A rule is a plain value. */
#ifndef HOST_UNWIND_RULE_H
#define HOST_UNWIND_RULE_H

#include "arch/host.h"

/* Bases of a term besides the registers. REGISTER_NONE makes it unknown. */
enum {
    BASE_CALLER_SP = REGISTER_COUNT,
    BASE_SPENT_LINK /* in code analysis: what a call left in the link register */
};

/* base + offset; or, if `loaded`, the word there plus `addend`. */
struct term {
    u8 base;
    bool loaded;
    s16 addend;
    s32 offset;
};

enum rule_kind {
    RULE_NONE,      /* nothing says where the caller is */
    RULE_CALLED,    /* pc is a return address */
    RULE_SIGNAL,    /* pc is an interrupted address */
    RULE_OUTERMOST, /* the thread starts here */
    RULE_NO_FILE,
    RULE_NOT_CALLER /* the address was taken for a return address, but follows no call */
};

/* The caller's registers in terms of this frame's. */
struct rule {
    u8 kind; /* enum rule_kind */
    struct term sp;
    struct term pc;
    struct term link; /* only of RULE_SIGNAL */
    struct term kept[KEPT_REGISTERS];
};

/* What is known of a frame before its rule. */
struct site {
    u64 address;      /* in the file, without the mode bit */
    bool interrupted; /* else the address is a return address */
    bool compressed;
    bool after_system_call; /* looked for only on ARM and MIPS, where it matters */
};

/* An address within the instruction that the frame is running. */
static inline u64 site_inside(const struct site *site)
{
    return site->address - !site->interrupted;
}

static inline struct term term_at(unsigned base, s64 offset)
{
    if (base == REGISTER_NONE || offset != (s32)offset)
        return (struct term){.base = REGISTER_NONE};
    return (struct term){.base = (u8)base, .offset = (s32)offset};
}

static inline struct term term_unknown(void)
{
    return term_at(REGISTER_NONE, 0);
}

static inline bool term_is(struct term term, unsigned number)
{
    return term.base == number && !term.loaded && !term.offset;
}

static inline bool term_known(struct term term)
{
    return term.base != REGISTER_NONE && term.base != BASE_SPENT_LINK;
}

static inline bool term_constant(struct term term)
{
    return term.base == REGISTER_ZERO;
}

static inline bool term_equal(struct term a, struct term b)
{
    return a.base == b.base && a.loaded == b.loaded && a.addend == b.addend && a.offset == b.offset;
}

static inline struct term term_plus(struct term term, s64 number)
{
    if (number != (s32)number)
        return term_unknown();
    if (!term.loaded)
        return term_at(term.base, term.offset + number);
    number += term.addend;
    term.addend = (s16)number;
    return term.addend == number ? term : term_unknown();
}

/* The word that `address` points at. */
static inline struct term term_load(struct term address)
{
    if (address.loaded || !term_known(address) || term_constant(address))
        return term_unknown();
    address.loaded = true;
    return address;
}

/* The rule of a function that has done nothing yet. */
struct rule rule_at_entry(const struct architecture *architecture, unsigned word_size);
bool rule_equal(const struct rule *a, const struct rule *b);

#endif
