/* unwind_compare WITH_TABLES SUBJECT: holds the analysis of SUBJECT's code against the compiler's
 * own tables in WITH_TABLES, the same program, at each instruction whose address is on standard
 * input. Prints each disagreement, then the totals: "agree N unknown N differ N". */
#include <stdio.h>

#include "platform/host/unwind/module.h"

enum verdict { AGREE, UNKNOWN, DIFFER, VERDICTS };

/* Restates a slot from the caller's sp where the rule allows. */
static struct term from_caller(const struct rule *rule, struct term term)
{
    if (!term.loaded || rule->sp.loaded || term.base != rule->sp.base)
        return term;
    return term_load(term_at(BASE_CALLER_SP, (s64)term.offset - rule->sp.offset));
}

/* Two places may both hold a value, so only two of one kind can be at odds. */
static bool at_odds(struct term a, struct term b)
{
    return a.base == b.base && a.loaded == b.loaded && !term_equal(a, b);
}

static enum verdict judge(const struct rule *table, const struct rule *code)
{
    bool differ = table->kind != code->kind || at_odds(table->sp, code->sp) ||
                  at_odds(from_caller(table, table->pc), from_caller(code, code->pc));
    for (size_t i = 0; i < KEPT_REGISTERS; i++)
        differ |= at_odds(from_caller(table, table->kept[i]), from_caller(code, code->kept[i]));
    return differ ? DIFFER : AGREE;
}

static void print_rule(const char *source, const struct rule *rule)
{
    const struct term terms[] = {rule->sp, rule->pc, rule->kept[0], rule->kept[1]};
    printf(" %s:", source);
    for (size_t i = 0; i < LENGTH_OF(terms); i++) {
        struct term term = i ? from_caller(rule, terms[i]) : terms[i];
        printf(term.loaded ? " [r%d%+d]" : " r%d%+d", term.base, term.offset);
    }
}

static void compare(struct module *reference, struct module *subject, struct site site, u64 *totals)
{
    struct rule table, code;
    if (!module_table_rule(reference, &site, &table) || table.kind != RULE_CALLED)
        return;
    /* The subject finds out for itself what a sample would not tell it. */
    bool mode_bit =
        site.compressed && (!site.interrupted || !subject->architecture->looks_compressed);
    site = module_site(subject, site.address + mode_bit, site.interrupted);
    enum verdict verdict = module_code_rule(subject, &site, &code) ? judge(&table, &code) : UNKNOWN;
    totals[verdict]++;
    if (verdict == AGREE)
        return;
    printf("%llx %s", site.address, site.interrupted ? "at" : "back");
    print_rule("table", &table);
    if (verdict == DIFFER)
        print_rule("code", &code);
    printf("\n");
}

static struct module *open_module(const char *path, struct binary *binary)
{
    struct error error;
    struct elf *elf = elf_open(path, &error);
    *binary = (struct binary){.runtime = elf, .debug = elf};
    struct module *module = elf ? module_new(binary) : NULL;
    if (!module)
        exit(1);
    return module;
}

int main(int count, char **arguments)
{
    struct binary binaries[2];
    if (count != 3)
        return 2;
    struct module *reference = open_module(arguments[1], &binaries[0]);
    struct module *subject = open_module(arguments[2], &binaries[1]);
    u64 totals[VERDICTS] = {0}, next = 0;
    char line[32];
    while (fgets(line, sizeof line, stdin)) {
        struct site site = {.address = strtoull(line, NULL, 16), .interrupted = true};
        struct function function;
        struct listing listing;
        struct instruction instruction;
        site.compressed =
            binary_function(reference->binary, site.address, &function) && function.compressed;
        if (site.address < next || !module_listing(reference, &site, &listing))
            continue; /* a delay slot is never sampled */
        listing_decode(&listing, site.address, &instruction);
        next = site.address + instruction.size;
        compare(reference, subject, site, totals);
        if (instruction.flow == FLOW_CALL)
            compare(reference, subject,
                    (struct site){.address = next, .compressed = site.compressed}, totals);
    }
    printf("agree %llu unknown %llu differ %llu\n", totals[AGREE], totals[UNKNOWN], totals[DIFFER]);
    module_free(reference);
    module_free(subject);
    binary_close(&binaries[0]);
    binary_close(&binaries[1]);
    return 0;
}
