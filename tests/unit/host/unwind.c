/* The unwinder on small images made by hand, each mapped as a vDSO so that it needs no file. */
#include <string.h>

#include "platform/host/base/names.h"
#include "platform/host/files/files.h"
#include "platform/host/unwind/unwind.h"
#include "platform/host/unwind/walk.h"
#include "tests/support/check.h"

enum { CODE_AT = 0x100, TABLE_AT = 0x200, IMAGE_SIZE = 0x300, STACK_WORDS = 64 };
enum { LOADED = 0x40000, CODE = LOADED + CODE_AT, OTHER = 0x50000, STACK = 0x7000000 };
enum { X86_BP = 6, X86_SP, X86_IP, ARM_SP = 13, ARM_LR, ARM_PC, A64_LR = 30, A64_SP, A64_PC };
enum { MIPS_PC = 0, MIPS_SP = 29, MIPS_FP, MIPS_RA };

/* A process and one sample of it. */
static struct {
    u8 image[IMAGE_SIZE];
    struct capture capture;
    struct dso dsos[2];
    struct sample sample;
    u64 registers[SAMPLE_MOST_REGISTERS];
    u64 stack[STACK_WORDS];
    u64 chain[8];
    u32 depth;
    bool damaged;
    bool other_left_by_exec;
} scene;

static u8 *put(u8 *at, u64 value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *at++ = (u8)(value >> 8 * i);
    return at;
}

static u8 *put_segment(u8 *at, u32 type, u64 offset, u64 size)
{
    size_t word = scene.sample.user.word_size;
    at = put(at, type, 4);
    at = put(at, SEGMENT_EXECUTABLE, word - 4);
    at = put(put(put(at, offset, word), offset, word), offset, word);
    at = put(put(at, size, word), size, word);
    return put(put(at, SEGMENT_EXECUTABLE, 8 - word), 1, word);
}

/* The image has no sections, like a file after sstrip. Its entry is the start of the code. */
static void begin(const char *machine, enum elf_machine elf_machine, const void *code, size_t size)
{
    u8 word = elf_machine == ELF_ARM || elf_machine == ELF_386 || elf_machine == ELF_MIPS ? 4 : 8,
       header_size = word == 4 ? 52 : 64;
    memset(&scene, 0, sizeof scene);
    for (size_t i = 0; i < PROPERTY_KINDS; i++)
        scene.capture.properties[i] = i == PROPERTY_ARCH ? machine : "";
    scene.sample.user =
        (struct user_state){word, .stack_base = STACK, .stack_size = STACK_WORDS * word};
    scene.dsos[0] =
        (struct dso){0,        DSO_VDSO,       name_intern("[vdso]"),
                     "[vdso]", &scene.capture, .image = {scene.image, IMAGE_SIZE, IMAGE_SIZE}};
    scene.dsos[1] =
        (struct dso){1, DSO_FILE, name_intern("/no/such/file"), "file", .capture = &scene.capture};
    put(put(scene.image, 0x464c457f, 4), 0x010100U + word / 4, 3);
    u8 *at = put(put(put(scene.image + 16, ELF_SHARED, 2), elf_machine, 2), 1, 4);
    at = put(put(put(at, CODE_AT, word), header_size, word) + word + 4, header_size, 2);
    put(put(at, word == 4 ? 32 : 56, 2), 2, 2);
    put_segment(scene.image + header_size, SEGMENT_LOAD, 0, IMAGE_SIZE);
    memcpy(scene.image + CODE_AT, code, size);
}

static void add_table(u32 type, const void *table, size_t size, size_t segment_size)
{
    put_segment(scene.image + (scene.sample.user.word_size == 4 ? 52 + 32 : 64 + 56), type,
                TABLE_AT, segment_size);
    memcpy(scene.image + TABLE_AT, table, size);
}

static enum stack_cut run(u32 room)
{
    u64 registers[SAMPLE_MOST_REGISTERS], words[STACK_WORDS];
    u16 slots[STACK_WORDS];
    struct sample sample = scene.sample;
    struct user_state *user = &sample.user;
    user->registers = registers, user->words = words, user->slots = slots;
    for (size_t number = 0, count = 0; number < SAMPLE_MOST_REGISTERS; number++) {
        registers[count] = scene.registers[number];
        user->register_mask |= (u64)(registers[count] != 0) << number;
        count += registers[count] != 0;
    }
    for (u32 slot = 0; slot < user->stack_size / user->word_size; slot++) {
        slots[user->word_count] = (u16)slot;
        words[user->word_count] = scene.stack[slot];
        user->word_count += scene.stack[slot] != 0;
    }
    struct mapping mappings[] = {{LOADED, LOADED + IMAGE_SIZE, LOADED, .dso = &scene.dsos[0]},
                                 {OTHER, OTHER + IMAGE_SIZE, OTHER, .dso = &scene.dsos[1]}};
    struct address_space space = {0};
    space_map(&space, &mappings[1]);
    if (scene.other_left_by_exec)
        space_begin_exec(&space);
    space_map(&space, &mappings[0]);
    struct error error;
    struct files *files = files_new(&(struct files_options){0}, &error);
    struct unwinder *unwinder = unwinder_new(files);
    struct unwind_job job = {&scene.capture, &space, &sample, scene.chain, room, 0};
    enum stack_cut cut = CUT_NONE;
    if (user->stack_size)
        cut = unwind_stack(unwinder, &job);
    else
        unwind_mend_chain(unwinder, &job);
    scene.depth = job.depth;
    scene.damaged = files_binary(files, &scene.dsos[0])->runtime->damage;
    unwinder_free(unwinder);
    space_reset(&space, NULL);
    files_free(files);
    return cut;
}

#define EXPECT(cut, ...)                                                                           \
    do {                                                                                           \
        const u64 wanted[] = {__VA_ARGS__};                                                        \
        CHECK_EQUAL(run(LENGTH_OF(scene.chain)), cut);                                             \
        if (CHECK_EQUAL(scene.depth, LENGTH_OF(wanted)))                                           \
            CHECK(!memcmp(scene.chain, wanted, sizeof wanted));                                    \
    } while (0)

enum { IN_START = CODE + 5, IN_OUTER = CODE + 16, LEAF = CODE + 22, RESTORER = CODE + 24 };

static void begin_x86(void)
{
    static const char code[] = "\xe8\x01\0\0\0\xf4"          /* start: call outer; hlt */
                               "\x53\x48\x83\xec\x10"        /* outer: push; sub $16,%rsp */
                               "\xe8\x06\0\0\0"              /* call leaf */
                               "\x48\x83\xc4\x10\x5b\xc3"    /* add $16,%rsp; pop; ret */
                               "\x90\xc3"                    /* leaf: nop; ret */
                               "\xb8\x0f\0\0\0\x0f\x05\xf4"; /* restorer: rt_sigreturn */
    begin("x86_64", ELF_X86_64, code, sizeof code);
    scene.registers[X86_IP] = LEAF;
    scene.registers[X86_SP] = STACK;
    scene.stack[0] = IN_OUTER;
    scene.stack[1] = IN_OUTER; /* stale */
    scene.stack[4] = IN_START;
}

static void follows_code_to_the_start(void)
{
    begin_x86();
    EXPECT(CUT_NONE, LEAF, IN_OUTER, IN_START);
}

static void names_each_way_to_stop(void)
{
    begin_x86();
    CHECK_EQUAL(run(2), CUT_TOO_DEEP);
    CHECK_EQUAL(run(3), CUT_NONE);
    scene.stack[4] = LEAF; /* follows no call */
    EXPECT(CUT_BAD_FRAME, LEAF, IN_OUTER);
    scene.stack[4] = 0;
    EXPECT(CUT_BAD_FRAME, LEAF, IN_OUTER);
    scene.stack[4] = 0x1234;
    EXPECT(CUT_NO_MAPPING, LEAF, IN_OUTER);
    scene.stack[4] = OTHER + 9;
    EXPECT(CUT_NO_FILE, LEAF, IN_OUTER, OTHER + 9);
    scene.sample.user.stack_size = 4 * 8;
    EXPECT(CUT_COPY_SHORT, LEAF, IN_OUTER);

    memcpy(scene.image + (IN_OUTER - LOADED), "\x48\x89\xc4\xc3", 4); /* mov %rax,%rsp; ret */
    scene.image[CODE_AT + 6] = 0x5b;                                  /* a pop for a prologue */
    EXPECT(CUT_NO_RULE, LEAF, IN_OUTER);
    scene.capture.properties[PROPERTY_ARCH] = "xtensa";
    CHECK_EQUAL(run(8), CUT_NO_REGISTERS);
    CHECK_EQUAL(scene.depth, 0);
    for (int cut = CUT_NONE + 1; cut < CUT_KINDS; cut++)
        CHECK(*unwind_cut_reason((enum stack_cut)cut) && *unwind_cut_remedy((enum stack_cut)cut));
}

static void marks_frames_that_follow_no_call(void)
{
    begin_x86();
    scene.stack[0] = RESTORER;
    scene.stack[1 + 160 / 8] = STACK + 40 * 8;
    scene.stack[1 + 168 / 8] = CODE + 6;
    scene.stack[40] = IN_START;
    EXPECT(CUT_NONE, LEAF, RESTORER + 1, CODE + 6 + 1, IN_START);
    scene.stack[1 + 160 / 8] = 0; /* the handler had a stack of its own */
    EXPECT(CUT_COPY_SHORT, LEAF, RESTORER + 1, CODE + 6 + 1);
}

static void sees_through_a_half_done_return_from_a_signal(void)
{
    begin_x86();
    scene.sample.mode = MODE_KERNEL;
    scene.stack[0] = RESTORER;
    scene.stack[1 + 160 / 8] = STACK + 40 * 8;
    scene.stack[1 + 168 / 8] = LEAF;
    scene.stack[40] = IN_START;
    EXPECT(CUT_NONE, LEAF, IN_START);
}

static void allows_for_the_pop_in_an_i386_trampoline(void)
{
    static const char code[] = "\xe8\x01\0\0\0\xf4"         /* start: call leaf; hlt */
                               "\x90\xc3"                   /* leaf: nop; ret */
                               "\x58\xb8\x77\0\0\0\xcd\x80" /* pop; sigreturn */
                               "\xb8\xad\0\0\0\xcd\x80";    /* rt_sigreturn */
    static const u8 places[] = {8, 9, 14, 16};
    for (size_t i = 0; i < LENGTH_OF(places); i++) {
        size_t popped = i > 0;
        begin("x86_64", ELF_386, code, sizeof code);
        scene.registers[X86_IP] = CODE + places[i];
        scene.registers[X86_SP] = STACK;
        scene.stack[32 / 4 - popped] = STACK + 40 * 4;
        scene.stack[60 / 4 - popped] = CODE + 6;
        scene.stack[40] = IN_START;
        EXPECT(CUT_NONE, CODE + places[i], CODE + 6 + 1, IN_START);
    }
}

static void a_new_thread_has_no_caller(void)
{
    static const char code[] = "\xe8\x01\0\0\0\xf4"          /* start: call clone; hlt */
                               "\x0f\x05\x85\xc0\x75\x0b"    /* clone: syscall; test; jne */
                               "\x5f\x41\xff\xd1"            /* pop; call *%r9 */
                               "\xb8\x3c\0\0\0\x0f\x05\xc3"; /* exit; ret */
    begin("x86_64", ELF_X86_64, code, sizeof code);
    scene.registers[X86_IP] = CODE + 8;
    scene.registers[X86_SP] = STACK;
    scene.stack[0] = IN_START;
    EXPECT(CUT_NONE, CODE + 8, IN_START);
    scene.stack[0] = STACK + 8;
    EXPECT(CUT_NONE, CODE + 8);
    scene.registers[X86_IP] = CODE + 23;
    EXPECT(CUT_NO_MAPPING, CODE + 23);
}

/* Each scene is run as a whole copy has it, then as the board's filter leaves it. */
static void takes_nothing_from_the_program_before_an_exec(void)
{
    for (int filtered = 0; filtered < 2; filtered++) {
        begin_x86();
        scene.sample.mode = MODE_KERNEL;
        scene.other_left_by_exec = true;
        scene.stack[0] = filtered ? 0 : OTHER + 9;
        run(8);
        CHECK_EQUAL(scene.depth, 1);

        scene.registers[X86_IP] = 0x1234;
        scene.stack[1] = filtered ? 0 : 0x6f6c6c6568;
        scene.stack[4] = filtered ? 0 : STACK;
        CHECK_EQUAL(run(8), CUT_NONE);
        CHECK_EQUAL(scene.depth, 0);
    }
    scene.stack[4] = STACK + 9 * 8; /* a live stack, so a mapping was lost */
    EXPECT(CUT_NO_MAPPING, 0x1234);
    scene.stack[4] = IN_START;
    EXPECT(CUT_NO_MAPPING, 0x1234);
}

static void follows_frame_records_through_generated_code(void)
{
    begin_x86();
    scene.dsos[1].kind = DSO_JIT;
    scene.registers[X86_IP] = OTHER;
    scene.registers[X86_BP] = STACK + 8 * 8;
    scene.stack[9] = IN_OUTER;
    scene.stack[13] = IN_START;
    EXPECT(CUT_NONE, OTHER, IN_OUTER, IN_START);
    scene.registers[X86_BP] = 0;
    EXPECT(CUT_NO_MAPPING, OTHER);
}

enum { PLT = CODE + 0x40, EH_FRAME_AT = 20, CFA_OPERATION_AT = EH_FRAME_AT + 24 + 17 };

/* What GNU ld writes for a procedure linkage table: sp + 8, and 8 more from an entry's 11th byte.
 */
static void begin_with_plt(void)
{
    static const char table[] = "\1\x1b\3\x3b\x10\0\0\0\1\0\0\0\x40\xff\xff\xff\x2c\0\0\0"
                                "\x14\0\0\0\0\0\0\0\1zR\0\1\x78\x10\1\x1b\x0c\7\x08\x90\1\0\0"
                                "\x1c\0\0\0\x1c\0\0\0\x0c\xff\xff\xff\x20\0\0\0\0"
                                "\x0f\x0b\x77\x08\x80\0\x3f\x1a\x3b\x2a\x33\x24\x22\0\0";
    begin_x86();
    add_table(SEGMENT_EH_FRAME, table, sizeof table, EH_FRAME_AT);
    scene.registers[X86_IP] = PLT + 0x1b;
    scene.stack[0] = scene.stack[4] = 0;
    scene.stack[5] = IN_START;
}

static void reads_eh_frame_without_sections(void)
{
    begin_with_plt();
    EXPECT(CUT_NONE, PLT + 0x1b, IN_OUTER, IN_START);
    CHECK(!scene.damaged);
    scene.registers[X86_IP] = PLT + 0x16;
    scene.stack[0] = IN_START;
    EXPECT(CUT_NONE, PLT + 0x16, IN_START);
}

static void reports_a_malformed_table(void)
{
    begin_with_plt();
    scene.image[TABLE_AT + CFA_OPERATION_AT] = 0x0b; /* restores a state never remembered */
    run(8);
    CHECK(scene.damaged);
    begin_with_plt();
    scene.image[TABLE_AT + 11] = 0x7f; /* the number of entries */
    EXPECT(CUT_NONE, PLT + 0x1b, IN_OUTER, IN_START);
    CHECK(scene.damaged);
}

static void does_without_a_lost_frame_pointer(void)
{
    /* push %rbp; mov %rsp,%rbp; call leaf; leave; ret */
    begin_x86();
    memcpy(scene.image + CODE_AT + 6, "\x55\x48\x89\xe5\x90\xe8\x06\0\0\0\xc9\xc3", 12);
    scene.stack[2] = IN_START;
    EXPECT(CUT_NONE, LEAF, IN_OUTER, IN_START);
}

static void survives_any_damage(void)
{
    for (int round = 0; round < 2000; round++) {
        begin_with_plt();
        for (int i = 0; i < 4; i++) {
            scene.image[TABLE_AT + random_below(80)] = (u8)random_bits();
            scene.image[CODE_AT + random_below(32)] = (u8)random_bits();
        }
        run(8);
        for (u32 i = 0; i < scene.depth; i++)
            CHECK(scene.chain[i] - LOADED <= IMAGE_SIZE);
    }
}

/* The code gives nothing away, so only the index can be right. */
static void reads_the_arm_index(void)
{
    static const char code[] = "\0\0\0\xeb\xfe\xff\xff\xea" /* start: bl; b . */
                               "\x98\x47\x10\x47"           /* Thumb: blx r3; bx r2 */
                               "\x1e\xff\x2f\xe1";          /* bx lr */
    static const char table[] =
        "\0\xff\xff\x7f\1\0\0\0" /* start cannot be unwound */
        "\0\xff\xff\x7f\x0c\0\0\0"
        "\xfc\xfe\xff\x7f\1\0\0\0"
        "\xd1\x02\x01\x81\xb0\x01\xb1\xa9"; /* 12 bytes; d8-d9; r4-r5, lr; r0 */
    begin("aarch64", ELF_ARM, code, sizeof code);
    add_table(SEGMENT_ARM_EXIDX, table, sizeof table, 24);
    scene.registers[ARM_PC] = CODE + 12;
    scene.registers[ARM_LR] = CODE + 10 + 1;
    scene.registers[ARM_SP] = STACK;
    scene.stack[3 + 4 + 2] = CODE + 4;
    for (size_t at = 16; at < 48; at += 4)
        put(scene.image + CODE_AT + at, 0xe1a00000, 4);
    EXPECT(CUT_NONE, CODE + 12, CODE + 10, CODE + 4);
    CHECK(!scene.damaged);
    scene.image[TABLE_AT + 24] = 0xff; /* a spare operation */
    EXPECT(CUT_NO_RULE, CODE + 12, CODE + 10);
    CHECK(scene.damaged);
}

static void a_realigned_frame_gives_no_false_caller(void)
{
    enum { POP_BP = CODE + 34 };
    static const char code[] = "\xe8\x02\0\0\0\xf4\xf4"                /* start: call; hlt */
                               "\x8d\x4c\x24\x04\x83\xe4\xc0"          /* lea 4(sp),cx; align sp */
                               "\xff\x71\xfc\x55\x89\xe5\x51"          /* push -4(cx), bp and cx */
                               "\x83\xec\x00\xff\xd0\x90\x90\x90\x90"  /* call *ax */
                               "\x8d\x65\xfc\x59\x5d\x8d\x61\xfc\xc3"; /* pop cx, bp; sp = cx - 4 */
    begin("i686", ELF_386, code, sizeof code);
    scene.registers[X86_IP] = POP_BP;
    scene.registers[X86_SP] = scene.registers[X86_BP] = STACK;
    scene.stack[2] = CODE + 26; /* stale, in the padding */
    EXPECT(CUT_NO_RULE, POP_BP);
}

/* As the procedure linkage table follows s390's _init. */
static void a_stub_is_no_case_of_the_function_before_it(void)
{
    enum { S390_LINK = 14, S390_SP, S390_PC = 33, FIRST = CODE + 2, STUB = CODE + 28 };
    static const char code[] = "\x0d\xe1\0\0"                           /* start: basr; trap */
                               "\xeb\x6f\xf0\x30\0\x24\xa7\xfb\xff\x60" /* stmg; aghi sp,-160 */
                               "\xe3\x40\xf1\x10\0\x04"                 /* lg r4,272(sp) */
                               "\xeb\x6f\xf0\xd0\0\x04\x07\xf4"         /* lmg; br r4 */
                               "\xe3\x10\x10\0\0\x04\x07\xf1";          /* lg r1,0(r1); br r1 */
    begin("s390x", ELF_S390, code, sizeof code);
    scene.registers[S390_PC] = STUB;
    scene.registers[S390_SP] = STACK;
    scene.registers[S390_LINK] = FIRST;
    scene.stack[14] = OTHER + 2; /* stale */
    EXPECT(CUT_NONE, STUB, FIRST);
}

static void place_thumb_frames(u64 pc, size_t vector_words)
{
    memset(scene.stack, 0, sizeof scene.stack);
    scene.registers[ARM_PC] = pc;
    scene.stack[vector_words + 1] = CODE + 12 + 1;
    scene.stack[vector_words + 3] = CODE + 4;
}

static void allows_for_a_trapped_vpush_or_vpop(void)
{
    enum { VPUSH = CODE + 16, VPOP = CODE + 22 };
    static const char code[] = "\0\0\0\xeb\xfe\xff\xff\xea" /* start: bl; b . */
                               "\x10\xb5\x98\x47\x10\xbd"   /* Thumb: push {r4, lr}; blx r3; pop */
                               "\x10\xb5\x2d\xed\x02\x8b\x98\x47" /* push; vpush {d8}; blx r3 */
                               "\xbd\xec\x02\x8b\x10\xbd";        /* vpop {d8}; pop */
    begin("armv7l", ELF_ARM, code, sizeof code);
    scene.sample.mode = MODE_KERNEL;
    scene.registers[ARM_SP] = STACK;
    for (u64 past = 2; past <= 4; past += 2) {
        place_thumb_frames(VPUSH + past, 0);
        EXPECT(CUT_NONE, VPUSH, CODE + 12, CODE + 4);
        place_thumb_frames(VPOP + past, 2);
        EXPECT(CUT_NONE, VPOP, CODE + 12, CODE + 4);
    }
    place_thumb_frames(VPUSH + 4, 2);
    EXPECT(CUT_NONE, VPUSH + 4, CODE + 12, CODE + 4);
    place_thumb_frames(VPOP + 4, 0);
    EXPECT(CUT_NONE, VPOP + 4, CODE + 12, CODE + 4);
}

static void finds_a_hidden_frame_only_when_certain(void)
{
    enum { FIRST = CODE + 8, OUTER = CODE + 28, VARYING = CODE + 68, CALLING = CODE + 92 };
    static const u32 code[] = {
        0x04110002, 0,          0x0000000d,             /* start: bal outer; break */
        0x27bdfff8, 0xafbf0004, 0x04110004, 0,          /* outer: save ra; bal varying */
        0x8fbf0004, 0x03e00008, 0x27bd0008,             /* return */
        0x27bdfff8, 0xafbf0004, 0xafbe0000, 0x03a0f025, /* varying: save ra, fp; fp = sp */
        0x03a4e823, 0x04110006, 0,          0x03c0e825, /* sp -= a0; bal calling; sp = fp */
        0x8fbf0004, 0x8fbe0000, 0x03e00008, 0x27bd0008, /* return */
        0x0000000c, 0x03e00008, 0};                     /* calling: syscall; return */
    begin("mips", ELF_MIPS, "", 0);
    for (size_t i = 0; i < LENGTH_OF(code); i++)
        put(scene.image + CODE_AT + 4 * i, code[i], 4);
    scene.sample.mode = MODE_KERNEL;
    scene.registers[MIPS_PC] = CALLING;
    scene.registers[MIPS_RA] = VARYING;
    scene.registers[MIPS_SP] = scene.registers[MIPS_FP] = STACK;
    scene.stack[5] = OUTER;
    scene.stack[7] = FIRST;
    EXPECT(CUT_NONE, CALLING, VARYING, OUTER, FIRST);
    scene.stack[1] = OUTER; /* stale, and leads nowhere */
    EXPECT(CUT_NONE, CALLING, VARYING, OUTER, FIRST);
    scene.stack[3] = FIRST; /* now either could be the true one */
    EXPECT(CUT_NO_RULE, CALLING, VARYING);
    scene.stack[1] = 0; /* a call of another function */
    EXPECT(CUT_NO_RULE, CALLING, VARYING);
    scene.stack[3] = 0;
    put(scene.image + CODE_AT + 20, 0x0320f809, 4); /* jalr t9 */
    EXPECT(CUT_NO_RULE, CALLING, VARYING);
}

/* At its first instruction, a function that will return by popping the pc. */
static void tells_a_call_from_a_signal_at_an_entry(void)
{
    /* Thumb. start: blx r3; udf. function: push {r4, lr}; blx r3; pop {r4, pc}. */
    begin("armv7l", ELF_ARM, "\x98\x47\0\xde\x10\xb5\x98\x47\x10\xbd", 10);
    scene.registers[ARM_PC] = CODE + 4;
    scene.registers[ARM_LR] = CODE + 2 + 1;
    scene.registers[ARM_SP] = STACK;
    EXPECT(CUT_NONE, CODE + 4, CODE + 2);
}

enum { A64_IN_START = CODE + 4, A64_IN_OUTER = CODE + 20, A64_LEAF = CODE + 32 };

static void begin_aarch64(void)
{
    /* start: bl outer; brk. outer: paciasp; stp; bl leaf; ldp; autiasp; ret. leaf: ret. */
    static const u32 code[] = {0x94000002, 0xd4200000, 0xd503233f, 0xa9bf7bfd, 0x94000004,
                               0xa8c17bfd, 0xd50323bf, 0xd65f03c0, 0xd65f03c0};
    begin("aarch64", ELF_AARCH64, "", 0);
    for (size_t i = 0; i < LENGTH_OF(code); i++)
        put(scene.image + CODE_AT + i * 4, code[i], 4);
    scene.registers[A64_PC] = A64_LEAF;
    scene.registers[A64_LR] = A64_IN_OUTER;
    scene.registers[A64_SP] = STACK;
}

static void strips_signatures_of_any_width(void)
{
    begin_aarch64();
    scene.stack[1] = A64_IN_START | 0x5bULL << 48;
    EXPECT(CUT_NONE, A64_LEAF, A64_IN_OUTER, A64_IN_START);
    scene.stack[1] = A64_IN_START | 0xb5b5ULL << 39;
    EXPECT(CUT_NONE, A64_LEAF, A64_IN_OUTER, A64_IN_START);
}

static void ends_at_a_zero_only_if_nothing_lies_above(void)
{
    begin_aarch64();
    EXPECT(CUT_NONE, A64_LEAF, A64_IN_OUTER);
    scene.stack[9] = A64_IN_START;
    EXPECT(CUT_BAD_FRAME, A64_LEAF, A64_IN_OUTER);
}

static void puts_back_only_a_leafs_caller(void)
{
    u64 chain[] = {~0ULL, A64_LEAF, A64_IN_START};
    begin_aarch64();
    scene.sample =
        (struct sample){.depth = 3, .kernel_depth = 1, .chain = chain, .user.word_size = 8};
    EXPECT(CUT_NONE, A64_LEAF, A64_IN_OUTER, A64_IN_START);
    chain[1] = scene.registers[A64_PC] = A64_IN_OUTER;
    EXPECT(CUT_NONE, A64_IN_OUTER, A64_IN_START);
}

/* Zeroes are a conditional instruction on ARM, and what lies past the code reads as zeroes. */
static void a_walk_stops_at_the_end_of_the_code_or_the_function(void)
{
    static const u8 zeroes[16];
    const struct listing listing = {
        &arm_architecture, arm_architecture.plain, {zeroes, sizeof zeroes, CODE, 4, false}};
    const u64 ends[] = {~0ULL, CODE + 7}, lengths[] = {5, 2};
    for (size_t i = 0; i < LENGTH_OF(ends); i++) {
        struct walk walk;
        u64 length = 0;
        walk_start(&walk, &listing, CODE);
        walk.end = ends[i];
        while (length < 100 && walk_next(&walk))
            length++;
        walk_end(&walk);
        CHECK_EQUAL(length, lengths[i]);
    }
}

int main(void)
{
    RUN(follows_code_to_the_start);
    RUN(names_each_way_to_stop);
    RUN(marks_frames_that_follow_no_call);
    RUN(sees_through_a_half_done_return_from_a_signal);
    RUN(allows_for_the_pop_in_an_i386_trampoline);
    RUN(a_new_thread_has_no_caller);
    RUN(takes_nothing_from_the_program_before_an_exec);
    RUN(follows_frame_records_through_generated_code);
    RUN(reads_eh_frame_without_sections);
    RUN(reports_a_malformed_table);
    RUN(does_without_a_lost_frame_pointer);
    RUN(survives_any_damage);
    RUN(reads_the_arm_index);
    RUN(a_realigned_frame_gives_no_false_caller);
    RUN(a_stub_is_no_case_of_the_function_before_it);
    RUN(allows_for_a_trapped_vpush_or_vpop);
    RUN(finds_a_hidden_frame_only_when_certain);
    RUN(tells_a_call_from_a_signal_at_an_entry);
    RUN(strips_signatures_of_any_width);
    RUN(ends_at_a_zero_only_if_nothing_lies_above);
    RUN(puts_back_only_a_leafs_caller);
    RUN(a_walk_stops_at_the_end_of_the_code_or_the_function);
    return check_status();
}
