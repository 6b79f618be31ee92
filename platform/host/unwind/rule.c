#include "platform/host/unwind/rule.h"

struct rule rule_at_entry(const struct architecture *architecture, unsigned word_size)
{
    struct rule rule = {.kind = RULE_CALLED,
                        .sp = term_at(architecture->sp, 0),
                        .pc = term_at(architecture->link, 0),
                        .link = term_unknown()};
    if (architecture->link == REGISTER_NONE) {
        rule.sp.offset = (s32)word_size;
        rule.pc = term_load(term_at(BASE_CALLER_SP, -(s64)word_size));
    }
    for (size_t i = 0; i < KEPT_REGISTERS; i++)
        rule.kept[i] = term_at(architecture->kept[i], 0);
    return rule;
}

bool rule_equal(const struct rule *a, const struct rule *b)
{
    for (size_t i = 0; i < KEPT_REGISTERS; i++)
        if (!term_equal(a->kept[i], b->kept[i]))
            return false;
    return a->kind == b->kind && term_equal(a->sp, b->sp) && term_equal(a->pc, b->pc) &&
           term_equal(a->link, b->link);
}
