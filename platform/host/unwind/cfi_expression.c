/* Expressions are evaluated once, over terms. That covers what frames use: a register plus an
 * offset, one load, and arithmetic on the pc, whose low bits are the same wherever a file lies. */
#include "platform/host/unwind/cfi.h"

/* DW_OP_* */
enum operation {
    DEREFERENCE = 0x06,
    CONSTANT_U8 = 0x08,
    CONSTANT_S8,
    CONSTANT_U16,
    CONSTANT_S16,
    CONSTANT_U32,
    CONSTANT_S32,
    CONSTANT_VARINT = 0x10,
    CONSTANT_SIGNED,
    DUPLICATE,
    DROP,
    AND = 0x1a,
    MINUS = 0x1c,
    MULTIPLY = 0x1e,
    PLUS = 0x22,
    PLUS_CONSTANT,
    SHIFT_LEFT,
    AT_LEAST = 0x2a,
    LITERAL = 0x30,
    REGISTER_PLUS = 0x70,
    NOTHING = 0x96
};

enum { MOST_DEPTH = 8, MOST_BYTES = 256, PAGE_MASK = 0xfff };

static struct term constant(s64 value)
{
    return term_at(REGISTER_ZERO, value);
}

static struct term combine(unsigned operation, struct term left, struct term right)
{
    if (operation == PLUS && term_constant(left))
        return term_plus(right, left.offset);
    if (!term_constant(right))
        return term_unknown();
    s64 a = left.offset, b = right.offset;
    if (operation == PLUS || operation == MINUS)
        return term_plus(left, operation == PLUS ? b : -b);
    if (operation == AND && left.base == REGISTER_PC && !left.loaded && b >= 0 && b <= PAGE_MASK)
        return constant(a & b);
    if (!term_constant(left) || (operation == SHIFT_LEFT && (b < 0 || b > 31)))
        return term_unknown();
    return constant(operation == AND        ? a & b
                    : operation == AT_LEAST ? a >= b
                    : operation == MULTIPLY ? a * b
                                            : a * (1LL << b));
}

/* Returns whether the operation is one that only pushes a value. */
static bool read_value(unsigned operation, struct cursor *program,
                       const struct architecture *architecture, u64 address, struct term *value)
{
    /* x86 alone names its pc in expressions: the column after the general registers. */
    bool has_pc = architecture->link == REGISTER_NONE;
    if (has_pc && operation == REGISTER_PLUS + architecture->word_size * 2U)
        *value = term_plus(term_at(REGISTER_PC, (s64)(address & PAGE_MASK)), cfi_signed(program));
    else if (operation - REGISTER_PLUS < 32)
        *value = term_at(operation - REGISTER_PLUS, cfi_signed(program));
    else if (operation - LITERAL < 32)
        *value = constant(operation - LITERAL);
    else if (operation == CONSTANT_U8 || operation == CONSTANT_S8)
        *value = constant(operation & 1 ? (s8)cursor_u8(program) : cursor_u8(program));
    else if (operation == CONSTANT_U16 || operation == CONSTANT_S16)
        *value = constant(operation & 1 ? (s16)cursor_u16(program) : cursor_u16(program));
    else if (operation == CONSTANT_U32 || operation == CONSTANT_S32)
        *value = constant(operation & 1 ? (s64)(s32)cursor_u32(program) : cursor_u32(program));
    else if (operation == CONSTANT_VARINT || operation == CONSTANT_SIGNED)
        *value = constant(operation & 1 ? cfi_signed(program) : (s64)cursor_varint(program));
    else
        return false;
    return true;
}

static bool is_binary(unsigned operation)
{
    return operation == AND || operation == MINUS || operation == MULTIPLY || operation == PLUS ||
           operation == SHIFT_LEFT || operation == AT_LEAST;
}

struct term cfi_expression(struct cursor program, const struct architecture *architecture,
                           u64 address, struct term first)
{
    struct term stack[MOST_DEPTH] = {first};
    size_t top = 0;
    if (program.left > MOST_BYTES)
        return term_unknown();
    while (program.left && top + 1 < MOST_DEPTH) {
        unsigned operation = cursor_u8(&program);
        if (read_value(operation, &program, architecture, address, &stack[top + 1])) {
            top++;
        } else if (operation == DEREFERENCE) {
            stack[top] = term_load(stack[top]);
        } else if (operation == PLUS_CONSTANT) {
            stack[top] = term_plus(stack[top], (s64)cursor_varint(&program));
        } else if (operation == DUPLICATE) {
            stack[top + 1] = stack[top];
            top++;
        } else if (top && (operation == DROP || is_binary(operation))) {
            top--;
            if (operation != DROP)
                stack[top] = combine(operation, stack[top], stack[top + 1]);
        } else if (operation != NOTHING) {
            return term_unknown();
        }
    }
    return program.left || program.failed || stack[top].base == REGISTER_PC ? term_unknown()
                                                                            : stack[top];
}
