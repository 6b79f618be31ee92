/* x86, of both widths. */
#include "arch/host.h"

/* As instructions number them. */
enum { AX, CX, DX, BX, SP, BP, SI, DI };
enum { REX_B = 1, REX_X = 2, REX_R = 4, REX_W = 8 };
enum { TWO_BYTE = 0x100, VECTOR = 0x200 };

/* What follows each opcode. m: operands. b: a byte. z: 2 or 4 bytes. B, Z: operands, then those.
 * w: 2 bytes. e: 3. a: an address. v: up to 8 bytes. t: operands, then a number if it is `test`.
 * p: this was a prefix. x: nothing that a program runs. */
static const char one_byte_forms[] =
    "mmmmbz..mmmmbz..mmmmbz..mmmmbz..mmmmbzp.mmmmbzp.mmmmbzp.mmmmbzp."
    "..................................mmppppzZbB....bbbbbbbbbbbbbbbb"
    "BZBBmmmmmmmmmmmm..........x.....aaaa....bz......bbbbbbbbvvvvvvvv"
    "BBw.mmBZe.xxxb.xmmmmbbx.mmmmmmmmbbbbbbbbzzxb....pxppx.tt......mm";
static const char two_byte_forms[] =
    "mmmmx.xxxxxxxm.Bmmmmmmmmmmmmmmmmmmmmxxxxmmmmmmmm......x.mxBxxxxx"
    "mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmBBBBmmm.mmxxmmmm"
    "zzzzzzzzzzzzzzzzmmmmmmmmmmmmmmmm...mBmxx...mBmmmmmmmmmmmmxBmmmmm"
    "mmBmBBBm........mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmx";

/* One instruction, taken apart. */
struct parts {
    const struct code *code;
    u64 at; /* the next byte */
    u32 opcode;
    u32 rex;
    bool short_operand;
    bool short_address;
    bool whole;  /* the operands are words */
    bool memory; /* `other` is the base of an address, and not the operand itself */
    bool fixed;  /* the address is absolute or relative to the pc */
    u32 group;   /* the register field, where it extends the opcode */
    u32 reg;
    u32 other;
    s32 displacement;
    s32 number;
};

static u32 dwarf_number(const struct parts *parts, u32 number)
{
    static const u8 wide[] = {0, 2, 1, 3, 7, 6, 4, 5};
    return parts->code->word_size == 8 && number < 8 ? wide[number] : number;
}

static u32 next_byte(struct parts *parts)
{
    return code_read(parts->code, parts->at++, 1, false);
}

static s32 next_number(struct parts *parts, unsigned size)
{
    u32 value = code_read(parts->code, parts->at, MINIMUM(size, 4), false);
    parts->at += size;
    return size == 1 ? signed_field(value, 0, 8) : (s32)value;
}

static void read_operands(struct parts *parts)
{
    u32 byte = next_byte(parts), mode = byte >> 6, base = byte & 7;
    bool indexed = false;
    parts->group = field(byte, 3, 3);
    parts->reg = dwarf_number(parts, parts->group | (parts->rex & REX_R ? 8 : 0));
    parts->memory = mode != 3;
    if (parts->memory && parts->short_address && parts->code->word_size == 4) {
        parts->at += mode == 0 && base == 6 ? 2 : mode;
        parts->other = REGISTER_NONE;
        return;
    }
    if (parts->memory && base == SP) {
        u32 scaled = next_byte(parts);
        indexed = field(scaled, 3, 3) != SP || parts->rex & REX_X;
        base = scaled & 7;
    }
    bool baseless = mode == 0 && base == BP;
    parts->fixed = baseless && !indexed;
    parts->other = baseless || indexed ? REGISTER_NONE
                                       : dwarf_number(parts, base | (parts->rex & REX_B ? 8 : 0));
    if (mode == 1 || mode == 2 || baseless)
        parts->displacement = next_number(parts, mode == 1 ? 1 : 4);
}

/* After a VEX or EVEX prefix's first byte. */
static char read_vector_opcode(struct parts *parts, u32 prefix)
{
    u32 first = next_byte(parts), map = prefix == 0xc5 ? 1 : first & 7;
    parts->at += prefix == 0xc5 ? 0 : prefix == 0xc4 ? 1 : 2;
    char form = two_byte_forms[next_byte(parts)];
    parts->opcode = VECTOR;
    if (map == 3 || (map == 1 && form == 'B'))
        return 'B';
    return map == 1 && form == '.' ? '.' : 'm';
}

/* Returns the form. */
static char read_opcode(struct parts *parts)
{
    bool wide = parts->code->word_size == 8;
    u32 byte = next_byte(parts);
    for (int count = 0; one_byte_forms[byte] == 'p' || (wide && byte >> 4 == 4); count++) {
        if (count == 14)
            return 'x';
        parts->rex = byte >> 4 == 4 ? byte : 0;
        parts->short_operand |= byte == 0x66;
        parts->short_address |= byte == 0x67;
        byte = next_byte(parts);
    }
    parts->whole = wide ? parts->rex & REX_W : !parts->short_operand;
    if ((byte == 0xc4 || byte == 0xc5 || byte == 0x62) &&
        (wide || code_read(parts->code, parts->at, 1, false) >= 0xc0))
        return read_vector_opcode(parts, byte);
    parts->opcode = byte;
    if (byte != 0x0f)
        return one_byte_forms[byte];
    byte = next_byte(parts);
    parts->opcode = TWO_BYTE | byte;
    parts->at += byte == 0x38 || byte == 0x3a;
    return two_byte_forms[byte];
}

static unsigned number_size(const struct parts *parts, char form)
{
    unsigned full = parts->short_operand && !(parts->rex & REX_W) ? 2 : 4;
    switch (form) {
    case 'b':
    case 'B':
        return 1;
    case 'w':
        return 2;
    case 'e':
        return 3;
    case 'z':
    case 'Z':
        return full;
    case 'v':
        return parts->rex & REX_W ? 8 : full;
    case 'a':
        return parts->code->word_size / (parts->short_address ? 2U : 1U);
    case 't':
        return parts->group > 1 ? 0 : parts->opcode & 1 ? full : 1;
    default:
        return 0;
    }
}

static void push(const struct parts *parts, u32 value, struct instruction *instruction)
{
    u32 sp = dwarf_number(parts, SP);
    step_transfer(instruction, false, value, sp, -parts->code->word_size);
    step_set(instruction, sp, sp, -parts->code->word_size);
}

static void pop(const struct parts *parts, u32 to, struct instruction *instruction)
{
    u32 sp = dwarf_number(parts, SP);
    step_transfer(instruction, true, to, sp, 0);
    if (to != sp)
        step_set(instruction, sp, sp, parts->code->word_size);
}

/* Returns whether the instruction is one that changes the flow. */
static bool decode_flow(const struct parts *parts, struct instruction *instruction)
{
    u32 opcode = parts->opcode;
    if (opcode >> 4 == 7 || opcode >> 4 == 0x18 || opcode >> 2 == 0xe0 >> 2) {
        flow_to(instruction, FLOW_BRANCH, parts->at, parts->number);
    } else if (opcode == 0xe9 || opcode == 0xeb) {
        flow_to(instruction, FLOW_JUMP, parts->at, parts->number);
    } else if (opcode == 0xe8 && parts->number == 0 && parts->code->word_size == 4) {
        push(parts, REGISTER_NONE, instruction); /* reads the pc */
    } else if (opcode == 0xe8) {
        flow_to(instruction, FLOW_CALL, parts->at, parts->number);
    } else if (opcode == 0xff && parts->group == 2) {
        instruction->flow = FLOW_CALL;
    } else if (opcode == 0xff && parts->group == 4) {
        bool from_got = parts->code->word_size == 4 && parts->memory && parts->other == BX;
        flow_through(instruction, parts->fixed || from_got ? FLOW_TAIL : FLOW_INDIRECT,
                     REGISTER_NONE);
    } else if (opcode == 0xc2 || opcode == 0xc3) {
        pop(parts, REGISTER_PC, instruction);
        instruction->flow = FLOW_RETURN;
    } else if (opcode == 0xcd || opcode == (TWO_BYTE | 0x05) || opcode == (TWO_BYTE | 0x34)) {
        instruction->flow = FLOW_SYSTEM_CALL;
    } else {
        return false;
    }
    return true;
}

/* Likewise for one that pushes or pops. */
static bool decode_stack(const struct parts *parts, struct instruction *instruction)
{
    u32 opcode = parts->opcode, sp = dwarf_number(parts, SP), bp = dwarf_number(parts, BP);
    u32 named = dwarf_number(parts, (opcode & 7) | (parts->rex & REX_B ? 8 : 0));
    if (opcode >> 3 == 0x50 >> 3) {
        push(parts, named, instruction);
    } else if (opcode >> 3 == 0x58 >> 3) {
        pop(parts, named, instruction);
    } else if (opcode == 0x68 || opcode == 0x6a || opcode == 0x9c ||
               (opcode == 0xff && parts->group == 6)) {
        push(parts, REGISTER_NONE, instruction);
    } else if (opcode == 0x9d || opcode == 0x8f) {
        pop(parts, REGISTER_ZERO, instruction);
    } else if (opcode == 0xc9) {
        step_set(instruction, sp, bp, 0);
        pop(parts, bp, instruction);
    } else if (opcode == 0xc8 || opcode == 0x60 || opcode == 0x61) {
        step_forget(instruction, sp);
    } else if (opcode >> 3 == 0xb8 >> 3 || opcode == 0xb0) {
        step_constant(instruction, named, (u32)parts->number);
    } else {
        return false;
    }
    return true;
}

/* Likewise for one that copies or adds words. */
static bool decode_move(const struct parts *parts, struct instruction *instruction)
{
    u32 opcode = parts->opcode, reg = parts->reg, other = parts->other;
    bool immediate = (opcode == 0x81 || opcode == 0x83) && !parts->memory;
    if (!parts->whole)
        return false;
    if ((opcode == 0x89 || opcode == 0x8b) && parts->memory)
        step_transfer(instruction, opcode == 0x8b, reg, other, parts->displacement);
    else if (opcode == 0x89)
        step_set(instruction, other, reg, 0);
    else if (opcode == 0x8b || opcode == 0x8d)
        step_set(instruction, reg, other, parts->displacement);
    else if (opcode == 0xc7 && !parts->memory)
        step_constant(instruction, other, (u32)parts->number);
    else if ((opcode == 0x01 || opcode == 0x29) && !parts->memory)
        step_sum(instruction, other, other, opcode == 0x29, reg);
    else if (immediate && parts->group == 0)
        step_set(instruction, other, other, parts->number);
    else if (immediate && parts->group == 5)
        step_set(instruction, other, other, (s32)(0 - (u32)parts->number));
    else
        return false;
    return true;
}

static void decode_other_write(const struct parts *parts, struct instruction *instruction)
{
    u32 opcode = parts->opcode;
    bool arithmetic = opcode < 0x38; /* but for comparisons */
    bool to_reg = (arithmetic && (opcode & 7) == 3) || opcode == 0x63 || opcode == 0x69 ||
                  opcode == 0x6b || opcode == 0x87 || opcode == 0x8b || opcode == 0x8d ||
                  opcode >> 4 == 0x14 || opcode == 0x1af || (opcode & ~9U) == 0x1b6;
    bool to_other = (arithmetic && (opcode & 7) == 1) || opcode == 0x87 || opcode == 0x89 ||
                    ((opcode == 0x81 || opcode == 0x83) && parts->group != 7) || opcode == 0xc1 ||
                    opcode == 0xc7 || opcode == 0xd1 || opcode == 0xd3 || opcode == 0xff ||
                    (opcode == 0xf7 && parts->group >> 1 == 1);
    if (to_reg)
        step_forget(instruction, parts->reg);
    if (to_other && !parts->memory)
        step_forget(instruction, parts->other);
    if ((arithmetic && (opcode & 7) == 5) || (opcode == 0xf7 && parts->group >= 4))
        step_forget(instruction, AX);
}

static void decode(const struct code *code, u64 address, struct instruction *instruction)
{
    struct parts parts = {.code = code, .at = address};
    char form = read_opcode(&parts);
    if (form == 'm' || form == 'B' || form == 'Z' || form == 't')
        read_operands(&parts);
    parts.number = next_number(&parts, number_size(&parts, form));
    instruction->size = (u8)(parts.at - address);
    if (form == 'x')
        instruction->flow = FLOW_STOP;
    else if (!decode_flow(&parts, instruction) && !decode_stack(&parts, instruction) &&
             !decode_move(&parts, instruction))
        decode_other_write(&parts, instruction);
}

static const char *const kernels[] = {"x86", "amd64", "i386", "i486", "i586", "i686", NULL};

/* The dynamic linker's resolver keeps its frame in bx, and vfork its return address in di. */
const struct architecture x86_64_architecture = {
    .kernels = kernels,
    .elf_machines = {62, 62},
    .word_size = 8,
    .sp = 7,
    .link = REGISTER_NONE,
    .kept = {6, 3},
    .frame_records = true,
    .exit_call = {[1] = 60},
    .sampled =
        (const struct sampled_register[]){
            {1, 3}, {5, 5}, {6, 6}, {7, 7}, {8, REGISTER_PC}, {0, REGISTER_NONE}},
    .signal_frames = {[1] =
                          (const struct signal_frame[]){{15, 168, 160, 0, {120, 128}, false}, {0}}},
    .plain = &(const struct instruction_set){decode, 1, 6},
};

const struct architecture i386_architecture = {
    .kernels = kernels,
    .elf_machines = {3, 3},
    .word_size = 4,
    .sp = SP,
    .link = REGISTER_NONE,
    .kept = {BP, BX},
    .frame_records = true,
    .exit_call = {1},
    .sampled =
        (const struct sampled_register[]){
            {1, BX}, {6, BP}, {7, SP}, {8, REGISTER_PC}, {0, REGISTER_NONE}},
    .signal_frames = {(const struct signal_frame[]){
        {119, 60, 32, 0, {28, 36}, false}, {173, 216, 188, 0, {184, 192}, false}, {0}}},
    .popping_signal_return = 119,
    .plain = &(const struct instruction_set){decode, 1, BP},
};
