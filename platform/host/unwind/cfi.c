#include "platform/host/unwind/cfi.h"

/* DW_CFA_*. The last three hold an operand in their low six bits. */
enum operation {
    NOP,
    SET_LOCATION,
    ADVANCE_1,
    ADVANCE_2,
    ADVANCE_4,
    OFFSET_EXTENDED,
    RESTORE_EXTENDED,
    UNDEFINED,
    SAME_VALUE,
    IN_REGISTER,
    REMEMBER_STATE,
    RESTORE_STATE,
    DEFINE_CFA,
    DEFINE_CFA_REGISTER,
    DEFINE_CFA_OFFSET,
    DEFINE_CFA_EXPRESSION,
    EXPRESSION,
    OFFSET_SIGNED,
    DEFINE_CFA_SIGNED,
    DEFINE_CFA_OFFSET_SIGNED,
    VALUE_OFFSET,
    VALUE_OFFSET_SIGNED,
    VALUE_EXPRESSION,
    NEGATE_SIGNED_WITH_PC = 0x2c,
    NEGATE_SIGNED,
    ARGUMENTS_SIZE,
    NEGATIVE_OFFSET,
    ADVANCE = 0x40,
    OFFSET = 0x80,
    RESTORE = 0xc0
};

enum { MOST_REMEMBERED = 8, MOST_OPERATIONS = 1 << 18, RETURN_COLUMN = KEPT_REGISTERS };

/* A row of the table, with only the columns that a rule has. */
struct row {
    struct term cfa;
    struct term columns[KEPT_REGISTERS + 1];
    bool outermost;
};

struct run {
    const struct cfi_table *table;
    const struct architecture *architecture;
    const struct cfi_entry *entry;
    u64 address; /* where to stop */
    u64 location;
    struct cursor program;
    struct row row;
    struct row initial;
    struct row remembered[MOST_REMEMBERED];
    size_t remembered_count;
};

/* What a column's register holds now. */
static struct term register_value(const struct run *run, u64 column)
{
    if (column < REGISTER_LINK)
        return term_at((unsigned)column, 0);
    return term_at(column == run->entry->return_column ? run->architecture->link : REGISTER_NONE,
                   0);
}

/* -1 for a column that no rule needs. */
static int position_of(const struct run *run, u64 column)
{
    if (column == run->entry->return_column)
        return RETURN_COLUMN;
    for (int i = 0; i < KEPT_REGISTERS && column < REGISTER_LINK; i++)
        if (column == run->architecture->kept[i])
            return i;
    return -1;
}

static s64 factored(const struct run *run, u64 number)
{
    return (s64)(number * (u64)run->entry->data_factor);
}

static struct term from_cfa(const struct run *run, s64 offset)
{
    return term_plus(term_at(BASE_CALLER_SP, run->architecture->cfa_above_sp), offset);
}

static struct term expression(struct run *run)
{
    return cfi_expression(cursor_part(&run->program, cursor_varint(&run->program)),
                          run->architecture, run->address, from_cfa(run, 0));
}

static struct term column_value(struct run *run, unsigned operation, u64 column)
{
    struct cursor *program = &run->program;
    int position = position_of(run, column);
    switch (operation) {
    case OFFSET:
    case OFFSET_EXTENDED:
        return term_load(from_cfa(run, factored(run, cursor_varint(program))));
    case OFFSET_SIGNED:
        return term_load(from_cfa(run, factored(run, (u64)cfi_signed(program))));
    case NEGATIVE_OFFSET:
        return term_load(from_cfa(run, factored(run, 0 - cursor_varint(program))));
    case VALUE_OFFSET:
        return from_cfa(run, factored(run, cursor_varint(program)));
    case VALUE_OFFSET_SIGNED:
        return from_cfa(run, factored(run, (u64)cfi_signed(program)));
    case RESTORE:
    case RESTORE_EXTENDED:
        return position < 0 ? term_unknown() : run->initial.columns[position];
    case SAME_VALUE:
        return register_value(run, column);
    case IN_REGISTER:
        return register_value(run, cursor_varint(program));
    case EXPRESSION:
        return term_load(expression(run));
    case VALUE_EXPRESSION:
        return expression(run);
    case UNDEFINED:
        return term_unknown();
    default:
        program->failed = true;
        return term_unknown();
    }
}

static void set_column(struct run *run, unsigned operation, u64 column)
{
    struct term value = column_value(run, operation, column);
    int position = position_of(run, column);
    if (position >= 0)
        run->row.columns[position] = value;
    if (position == RETURN_COLUMN)
        run->row.outermost = operation == UNDEFINED;
}

static void define_cfa(struct run *run, unsigned operation)
{
    struct cursor *program = &run->program;
    struct term *cfa = &run->row.cfa;
    if (operation == DEFINE_CFA_EXPRESSION) {
        *cfa = expression(run);
        return;
    }
    bool only_offset = operation == DEFINE_CFA_OFFSET || operation == DEFINE_CFA_OFFSET_SIGNED;
    unsigned base = only_offset ? cfa->base : register_value(run, cursor_varint(program)).base;
    if (operation == DEFINE_CFA_REGISTER)
        *cfa = term_at(base, cfa->offset);
    else if (operation == DEFINE_CFA || operation == DEFINE_CFA_OFFSET)
        *cfa = term_at(base, (s64)cursor_varint(program));
    else
        *cfa = term_at(base, factored(run, (u64)cfi_signed(program)));
}

static void operate(struct run *run, unsigned operation)
{
    struct cursor *program = &run->program;
    switch (operation) {
    case NOP:
    case NEGATE_SIGNED: /* any return address may be signed, whatever the table says */
    case NEGATE_SIGNED_WITH_PC:
        break;
    case SET_LOCATION:
        run->location = cfi_encoded(run->table, program, run->entry->encoding);
        break;
    case ADVANCE_1:
        run->location += cursor_u8(program) * run->entry->code_factor;
        break;
    case ADVANCE_2:
        run->location += cursor_u16(program) * run->entry->code_factor;
        break;
    case ADVANCE_4:
        run->location += cursor_u32(program) * run->entry->code_factor;
        break;
    case REMEMBER_STATE:
        program->failed |= run->remembered_count == MOST_REMEMBERED;
        if (!program->failed)
            run->remembered[run->remembered_count++] = run->row;
        break;
    case RESTORE_STATE:
        program->failed |= !run->remembered_count;
        if (!program->failed)
            run->row = run->remembered[--run->remembered_count];
        break;
    case ARGUMENTS_SIZE:
        cursor_varint(program);
        break;
    case DEFINE_CFA:
    case DEFINE_CFA_SIGNED:
    case DEFINE_CFA_REGISTER:
    case DEFINE_CFA_OFFSET:
    case DEFINE_CFA_OFFSET_SIGNED:
    case DEFINE_CFA_EXPRESSION:
        define_cfa(run, operation);
        break;
    default:
        set_column(run, operation, cursor_varint(program));
    }
}

static bool run_program(struct run *run, struct cursor program)
{
    run->program = program;
    for (int count = 0; run->program.left && !run->program.failed; count++) {
        if ((run->location & run->table->address_mask) > run->address)
            break;
        if (count == MOST_OPERATIONS)
            return false;
        unsigned byte = cursor_u8(&run->program), operand = byte & 63;
        if (byte >= OFFSET)
            set_column(run, byte - operand, operand);
        else if (byte >= ADVANCE)
            run->location += operand * run->entry->code_factor;
        else
            operate(run, byte);
    }
    return !run->program.failed;
}

bool cfi_rule(struct cfi_table *table, const struct architecture *architecture, u64 address,
              struct rule *rule)
{
    struct cfi_entry entry;
    if (!cfi_table_find(table, address, &entry))
        return false;
    struct run run = {table, architecture, &entry, address, entry.start, .row.cfa = term_unknown()};
    for (size_t i = 0; i < KEPT_REGISTERS; i++)
        run.row.columns[i] = term_at(architecture->kept[i], 0);
    run.row.columns[RETURN_COLUMN] = register_value(&run, entry.return_column);
    run.initial = run.row;
    bool sound = run_program(&run, entry.common_program);
    run.initial = run.row;
    if (!sound || !run_program(&run, entry.program)) {
        table->damaged = true;
        return false;
    }
    *rule = (struct rule){.kind = run.row.outermost ? RULE_OUTERMOST
                                  : entry.signal    ? RULE_SIGNAL
                                                    : RULE_CALLED,
                          .sp = term_plus(run.row.cfa, -architecture->cfa_above_sp),
                          .pc = run.row.columns[RETURN_COLUMN],
                          .link = term_unknown()};
    memcpy(rule->kept, run.row.columns, sizeof rule->kept);
    return run.row.outermost || (term_known(rule->sp) && term_known(rule->pc));
}
