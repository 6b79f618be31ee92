#include "platform/target/record/user_state.h"

/* A frame pointer just beyond the copy tells the host that the copy was short. */
enum { BEYOND_COPY = 65536, LOWEST_ADDRESS = 4096 };
/* On s390 a function saves registers this far up in its caller's frame. */
enum { SAVE_AREA = 160 };

static u64 registers[SAMPLE_MOST_REGISTERS];
static u64 words[SAMPLE_MOST_STACK_WORDS];
static u16 slots[SAMPLE_MOST_STACK_WORDS];

/* Most words fail a quick look at a coarse map of the address space, folded onto itself. */
enum { REGION_SHIFT = 18, REGIONS = 1024 };
enum { HAS_STACK = 1, HAS_CODE = 2 };
static u8 regions[REGIONS];

static u8 region_of(u32 address)
{
    return regions[(address >> REGION_SHIFT) % REGIONS];
}

static void mark_regions(u64 start, u64 last, u8 content)
{
    u32 region = (u32)(start >> REGION_SHIFT);
    u32 further = (u32)(last >> REGION_SHIFT) - region;
    for (u32 i = 0; i <= further && i < REGIONS; i++)
        regions[(region + i) % REGIONS] |= content;
}

struct filter {
    const struct code_mappings *code;
    u64 stack_base;
    u32 reach;
    u8 word_size;
};

/* The word as an address if it may be a return address or a frame's, else 0. `offset` is where it
 * lay in the stack: a caller's frame is never far below that. */
static u64 kept(const struct filter *filter, u64 word, u32 offset)
{
    word = board_address(word, filter->word_size);
    /* A call may be the last instruction of its mapping, but a return address is never the first.
     * Code comes first, since it may lie within reach above a thread's stack. */
    if (region_of((u32)word) & HAS_CODE && mappings_touch(filter->code, word - 1))
        return word;
    u64 up = word - filter->stack_base;
    return up <= filter->reach && (u32)up + SAVE_AREA >= offset && word % 4 == 0 ? word : 0;
}

static u64 register_value(const struct user_copy *copy, u64 mask, u8 number)
{
    const u64 *value = copy->registers;
    for (; number; number--, mask >>= 1)
        value += mask & 1;
    return mask & 1 ? board_address(*value, copy->word_size) : 0;
}

static void filter_registers(struct user_state *state, const struct user_copy *copy,
                             const struct board_registers *layout, const struct filter *filter)
{
    const u64 *value = copy->registers;
    u64 *next = registers;
    u64 mask = layout->mask;
    for (unsigned number = 0; mask; number++, mask >>= 1) {
        if (!(mask & 1))
            continue;
        bool essential = number == layout->program_counter || number == layout->stack_pointer;
        *next = essential ? board_address(*value, copy->word_size) : kept(filter, *value, 0);
        if (number == layout->program_counter)
            mappings_touch(filter->code, *next);
        if (*next || essential) {
            state->register_mask |= 1ULL << number;
            next++;
        }
        value++;
    }
}

void user_state_filter(struct user_state *state, const struct user_copy *copy,
                       const struct board_registers *layout, const struct code_mappings *code)
{
    struct filter filter = {.code = code,
                            .stack_base = register_value(copy, layout->mask, layout->stack_pointer),
                            .reach = copy->stack_size + BEYOND_COPY,
                            .word_size = copy->word_size};
    *state = (struct user_state){.word_size = copy->word_size,
                                 .registers = registers,
                                 .stack_base = filter.stack_base,
                                 .stack_size = copy->stack_size,
                                 .slots = slots,
                                 .words = words};
    bytes_fill(regions, 0, sizeof regions);
    mark_regions(filter.stack_base, filter.stack_base + filter.reach, HAS_STACK);
    for (const struct code_mapping *mapping = code->first; mapping < code->end; mapping++)
        mark_regions(mapping->start, mapping->end, HAS_CODE);
    filter_registers(state, copy, layout, &filter);

    u32 count = 0, size = copy->word_size, end = copy->stack_size & ~(size - 1);
    const u8 *stack = (const u8 *)copy->stack;
    const u8 *low_halves = stack + (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? size - 4 : 0);
    for (size_t at = 0; at < end; at += size) {
        u32 low;
        bytes_copy(&low, __builtin_assume_aligned(low_halves + at, sizeof low), sizeof low);
        if (!region_of(low))
            continue;
        u64 word = size == 8 ? *(const u64 *)(const void *)(stack + at) : low;
        if (word >= LOWEST_ADDRESS && (word = kept(&filter, word, (u32)at))) {
            slots[count] = (u16)(at >> (size == 8 ? 3 : 2));
            words[count++] = word;
        }
    }
    state->word_count = count;
}
