#include "platform/target/record/user_state.h"
#include "tests/support/check.h"
#include "tests/unit/board/emitted.h"

enum { PID = 5000000, CODE_SIZE = 4 << 20 };
#define CODE 0xb6000000U
#define SP 0xbe800000U

/* As on MIPS: pc, then another, sp, fp and ra. */
static const struct board_registers layout = {.mask = 0xe0010001, .stack_pointer = 29};
static struct code_mappings code;

static void map_code(void)
{
    emitted_start();
    mappings_drop(PID);
    mappings_add(PID, &(struct new_mapping){CODE, CODE_SIZE, 0, 0, "//anon"});
    mappings_add(PID, &(struct new_mapping){0x400000, 4096, 0, 0, "[unused]"});
    code = mappings_of(PID);
}

static u64 extended(u32 word)
{
    return (u64)(s64)(s32)word;
}

static void only_return_addresses_and_frames_above_are_kept(void)
{
    const u64 registers[] = {extended(0x12345678), 0xdeadbeef, extended(SP), extended(SP + 8),
                             extended(CODE + 0x101)};
    const u32 stack[64] = {0,
                           CODE + 0x21,
                           CODE,
                           CODE + CODE_SIZE,
                           CODE + CODE_SIZE + 2,
                           0xfeedface,
                           SP + 24,
                           SP + 33,
                           SP + 40000,
                           SP + 0x100000,
                           SP - 100,
                           0xcafef00d,
                           [62] = SP + 100,
                           SP + 8};
    const u16 kept[] = {1, 3, 6, 8, 62};
    struct user_state state;
    map_code();
    user_state_filter(&state, &(struct user_copy){4, registers, stack, sizeof stack}, &layout,
                      &code);

    CHECK_EQUAL(state.register_mask, 0xe0000001);
    CHECK(!bytes_compare(state.registers, ((u64[]){0x12345678, SP, SP + 8, CODE + 0x101}), 32));
    CHECK_EQUAL(state.stack_base, SP);
    CHECK_EQUAL(state.stack_size, sizeof stack);
    CHECK_EQUAL(state.word_count, LENGTH_OF(kept));
    for (unsigned i = 0; i < LENGTH_OF(kept); i++)
        CHECK(state.slots[i] == kept[i] && state.words[i] == stack[kept[i]]);

    struct record record;
    CHECK(emitted_next(&record, false) && record.kind == RECORD_MAP && record.as.map.start == CODE);
    CHECK(!emitted_next(&record, false));
}

static void code_just_above_a_threads_stack_is_kept(void)
{
    const u64 registers[] = {0x12345678, 0, CODE - 4096, 0, CODE + 0x101};
    const u32 stack[] = {CODE + 0x21, CODE + 0x22};
    struct user_state state;
    struct record record;
    map_code();
    user_state_filter(&state, &(struct user_copy){4, registers, stack, sizeof stack}, &layout,
                      &code);
    CHECK_EQUAL(state.register_mask, 0xa0000001);
    CHECK_EQUAL(state.word_count, LENGTH_OF(stack));
    CHECK(emitted_next(&record, false) && record.kind == RECORD_MAP && record.as.map.start == CODE);
}

static void wide_words_are_judged_whole(void)
{
    const u64 registers[] = {0x12345678, 0, SP, 0, 0};
    const u64 stack[] = {0, CODE + 0x21, SP + 24, 1ULL << 36 | (CODE + 0x21)};
    struct user_state state;
    map_code();
    user_state_filter(&state, &(struct user_copy){8, registers, stack, sizeof stack}, &layout,
                      &code);
    if (CHECK_EQUAL(state.word_count, 2))
        for (unsigned i = 0; i < 2; i++)
            CHECK(state.slots[i] == i + 1 && state.words[i] == stack[i + 1]);
}

/* Returns how many of a million random words pass. */
static u32 random_words_kept(u8 word_size)
{
    static u64 stack[1000];
    const u64 registers[] = {CODE, 0, SP, 0, 0};
    struct user_state state;
    u32 kept = 0;
    map_code();
    for (u32 round = 0; round < 125U * word_size; round++) {
        for (unsigned i = 0; i < LENGTH_OF(stack); i++)
            stack[i] = random_bits();
        user_state_filter(&state, &(struct user_copy){word_size, registers, stack, sizeof stack},
                          &layout, &code);
        kept += state.word_count;
    }
    return kept;
}

static void a_random_word_passes_as_often_as_code_fills_the_address_space(void)
{
    u32 kept = random_words_kept(4);
    CHECK(kept > 880 && kept < 1080); /* 4 MiB of 4 GiB */
    CHECK_EQUAL(random_words_kept(8), 0);
}

int main(void)
{
    RUN(only_return_addresses_and_frames_above_are_kept);
    RUN(code_just_above_a_threads_stack_is_kept);
    RUN(wide_words_are_judged_whole);
    RUN(a_random_word_passes_as_often_as_code_fills_the_address_space);
    return check_status();
}
