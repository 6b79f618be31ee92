#include "platform/host/unwind/module.h"

#include "platform/host/unwind/cfi.h"
#include "platform/host/unwind/exidx.h"
#include "platform/host/unwind/landmarks.h"
#include "platform/host/unwind/to_return.h"

struct module *module_new(struct binary *binary)
{
    const struct architecture *architecture = architecture_of_file(binary->runtime->machine);
    if (!architecture)
        return NULL;
    struct module *module = memory_new(1, sizeof *module);
    module->binary = binary;
    module->architecture = architecture;
    cfi_table_open(&module->eh_frame, binary->runtime, binary_loaded_section(binary, ".eh_frame"),
                   false, address_mask(architecture));
    return module;
}

void module_free(struct module *module)
{
    if (!module)
        return;
    cfi_table_close(&module->eh_frame);
    cfi_table_close(&module->debug_frame);
    for (size_t i = 0; i < module->functions.count; i++)
        function_rules_free(&module->functions.items[i]);
    free(module->functions.items);
    table_free(&module->function_positions);
    free(module);
}

bool module_listing(const struct module *module, const struct site *site, struct listing *listing)
{
    const struct elf *elf = module->binary->runtime;
    const struct architecture *architecture = module->architecture;
    for (u32 i = 0; i < elf->segment_count; i++) {
        const struct elf_segment *segment = &elf->segments[i];
        if (segment->type != SEGMENT_LOAD ||
            site_inside(site) - segment->address >= segment->file_size)
            continue;
        struct elf_range range = elf_loaded_at(elf, segment->address);
        *listing = (struct listing){
            architecture,
            site->compressed ? architecture->compressed : architecture->plain,
            {range.bytes, range.size, range.address, elf->word_size, elf->big_endian}};
        return code_holds(&listing->code, site_inside(site), 1) &&
               !(site->compressed && elf->flags & architecture->other_compression);
    }
    return false;
}

/* Only a function whose symbol gives both its entry and its end. */
static bool function_of(struct module *module, const struct site *site, struct function *function)
{
    return binary_function(module->binary, site_inside(site), function) && function->sized &&
           !function->plt;
}

static bool is_compressed(struct module *module, const struct site *site)
{
    struct function function;
    struct listing listing;
    if (binary_function(module->binary, site->address, &function))
        return function.plt ? site->address & 2 : function.compressed;
    return module_listing(module, site, &listing) &&
           module->architecture->looks_compressed(&listing.code, site->address);
}

struct site module_site(struct module *module, u64 address, bool interrupted)
{
    const struct architecture *architecture = module->architecture;
    struct site site = {.address = address & address_mask(architecture),
                        .interrupted = interrupted};
    struct listing listing;
    site.compressed = site.address != address || (interrupted && architecture->looks_compressed &&
                                                  is_compressed(module, &site));
    site.after_system_call = interrupted && architecture->compressed &&
                             module_listing(module, &site, &listing) &&
                             follows_system_call(&listing, site.address);
    return site;
}

/* After a call, no register holds the return address any more. */
static bool is_usable(const struct site *site, const struct rule *rule)
{
    return rule->kind != RULE_NONE &&
           (rule->kind != RULE_CALLED || site->interrupted || rule->pc.loaded);
}

static void note_damage(struct elf *elf, bool damaged)
{
    if (damaged && !elf->damage)
        elf->damage = "its unwind tables are malformed";
}

static bool dwarf_rule(struct module *module, const struct site *site, struct rule *rule)
{
    const struct architecture *architecture = module->architecture;
    struct binary *binary = module->binary;
    bool found = cfi_rule(&module->eh_frame, architecture, site_inside(site), rule);
    note_damage(binary->runtime, module->eh_frame.damaged);
    if (!found && !module->debug_frame.elf)
        cfi_table_open(&module->debug_frame, binary->debug,
                       elf_section(binary->debug, ".debug_frame"), true,
                       address_mask(architecture));
    found = found || cfi_rule(&module->debug_frame, architecture, site_inside(site), rule);
    note_damage(binary->debug, module->debug_frame.damaged);
    /* Hand-written tables can be wrong, as glibc's is for its aarch64 resolver. */
    bool impossible = found && rule->kind == RULE_CALLED && rule->pc.base == BASE_CALLER_SP &&
                      rule->pc.offset >= 0 && !architecture->saves_in_caller;
    return found && !impossible && is_usable(site, rule);
}

static bool index_rule(struct module *module, const struct site *site, struct rule *rule)
{
    struct elf *elf = module->binary->runtime;
    bool damaged = false;
    bool found = elf->machine == ELF_ARM && exidx_rule(elf, site_inside(site), rule, &damaged);
    note_damage(elf, damaged);
    return found && is_usable(site, rule);
}

bool module_table_rule(struct module *module, const struct site *site, struct rule *rule)
{
    return dwarf_rule(module, site, rule) || index_rule(module, site, rule);
}

/* NULL for the cold part of another function, which is entered with a frame already made. */
static const struct function_rules *rules_of(struct module *module, const struct listing *listing,
                                             const struct function *function)
{
    if (strstr(binary_function_name(module->binary, function), ".cold"))
        return NULL;
    u32 *position = table_slot(&module->function_positions, function->start);
    if (!*position) {
        function_rules_build(ARRAY_PUSH(module->functions), listing, function->start,
                             function->size);
        *position = (u32)module->functions.count;
    }
    return &module->functions.items[*position - 1];
}

static enum way_out search_return(struct module *module, const struct listing *listing,
                                  const struct site *site, struct rule *rule)
{
    struct return_search search = {0};
    struct function function;
    if (function_of(module, site, &function))
        search.end = function.start + function.size;
    if (!site->interrupted)
        follows_call(listing, site->address, &search.callee);
    return rule_to_return(listing, site, search, rule);
}

/* For a site in no named function; so neither can its prologue be in one. */
static bool prologue_rule(struct module *module, const struct listing *listing,
                          const struct site *site, struct rule *rule)
{
    struct site start = {.address = rule_from_prologue(listing, site, rule), .interrupted = true};
    struct function function;
    return start.address && !function_of(module, &start, &function) && is_usable(site, rule);
}

bool module_code_rule(struct module *module, const struct site *site, struct rule *rule)
{
    struct listing listing;
    struct function function;
    if (!module_listing(module, site, &listing))
        return false;
    bool named = function_of(module, site, &function);
    const struct function_rules *rules = named ? rules_of(module, &listing, &function) : NULL;
    const struct rule *reached = rules ? function_rules_at(rules, site_inside(site)) : NULL;
    if (reached && is_usable(site, reached)) {
        *rule = *reached;
        return true;
    }
    enum way_out way = search_return(module, &listing, site, rule);
    if (way == WAY_FOUND)
        return is_usable(site, rule);
    if (named) {
        *rule = rules && !reached ? rules->at_switch : (struct rule){.kind = RULE_NONE};
        return is_usable(site, rule);
    }
    if (prologue_rule(module, &listing, site, rule))
        return true;
    *rule = rule_at_entry(module->architecture, listing.code.word_size);
    return way == WAY_FRAMELESS;
}

bool module_rule_from_sp(struct module *module, const struct site *site, struct rule *rule)
{
    struct listing listing;
    struct function function;
    if (!module_listing(module, site, &listing))
        return false;
    bool found = function_of(module, site, &function) ? module_code_rule(module, site, rule)
                                                      : prologue_rule(module, &listing, site, rule);
    return found && rule->sp.base == module->architecture->sp;
}

bool module_never_returns(struct module *module, const struct site *site)
{
    struct listing listing;
    struct rule rule;
    return module_listing(module, site, &listing) &&
           search_return(module, &listing, site, &rule) != WAY_FOUND;
}

u64 module_callee(const struct module *module, const struct site *site)
{
    struct listing listing;
    u64 callee;
    return module_listing(module, site, &listing) && follows_call(&listing, site->address, &callee)
               ? callee
               : 0;
}

bool module_is_entered_at(struct module *module, const struct site *site, u64 entry)
{
    struct listing listing;
    struct function function;
    if (function_of(module, site, &function))
        return function.start == entry;
    return module_listing(module, site, &listing) && entry_leads_to(&listing, entry, site);
}

struct trap module_trap(const struct module *module, const struct site *site)
{
    struct listing listing;
    if (!module->architecture->find_trap || !module_listing(module, site, &listing))
        return (struct trap){0};
    return module->architecture->find_trap(&listing.code, site->address, site->compressed);
}

static bool is_outermost(const struct module *module, const struct listing *listing,
                         const struct site *site)
{
    u64 entry = module->binary->runtime->entry;
    bool entry_compressed = module->architecture->compressed && entry & 1;
    return starts_thread(listing, site) ||
           (entry && entry_compressed == site->compressed &&
            starts_program(listing, site, entry - entry_compressed));
}

/* `listing` is NULL if the code cannot be read. */
static struct rule choose_rule(struct module *module, const struct listing *listing,
                               const struct site *site)
{
    struct rule rule, table;
    u64 callee;
    bool described = dwarf_rule(module, site, &table);
    /* The byte before a trampoline, which stands for a return to it, may be another function's. */
    bool ordinary = described && table.kind == RULE_CALLED && site->interrupted;
    if (listing && !ordinary && signal_rule(listing, site, &rule))
        return rule;
    if (described && table.kind != RULE_CALLED)
        return table;
    if (listing && !site->interrupted && !follows_call(listing, site->address, &callee))
        return (struct rule){.kind = RULE_NOT_CALLER};
    /* Some compilers leave epilogues out of the tables, but none does on x86. */
    if (described && listing && site->interrupted && module->architecture->link != REGISTER_NONE &&
        rule_to_return(listing, site, (struct return_search){.straight = true}, &rule) == WAY_FOUND)
        return rule;
    /* Nor do they show what inline assembly does to the frame pointer. */
    if (described && site->after_system_call && module_code_rule(module, site, &rule))
        return rule;
    if (described)
        return table;
    if (listing && is_outermost(module, listing, site))
        return (struct rule){.kind = RULE_OUTERMOST};
    if ((!site->interrupted && index_rule(module, site, &rule)) ||
        module_code_rule(module, site, &rule) || index_rule(module, site, &rule))
        return rule;
    return (struct rule){.kind = RULE_NONE};
}

struct rule module_rule(struct module *module, const struct site *site)
{
    struct listing listing;
    bool readable = module_listing(module, site, &listing);
    struct rule unused, rule = choose_rule(module, readable ? &listing : NULL, site);
    /* A function that never returns may overwrite its return address, as clang's do. Its callers
     * are then gone, like those of a tail call, and the stack ends with it. */
    bool unsaved = rule.kind == RULE_NONE || (rule.kind == RULE_CALLED && !rule.pc.loaded);
    if (readable && unsaved && module->architecture->link != REGISTER_NONE &&
        search_return(module, &listing, site, &unused) == WAY_NEVER)
        rule.kind = RULE_OUTERMOST;
    return rule;
}
