#include "platform/host/unwind/rule_cache.h"

#include "platform/host/base/shortcuts.h"

void rule_cache_init(struct rule_cache *cache, struct files *files)
{
    cache->files = files;
    cache->keeps_rules = shortcut_allowed("unwind_rules");
    cache->keeps_recent = cache->keeps_rules && shortcut_allowed("unwind_addresses");
}

static struct dso_rules *rules_of(struct rule_cache *cache, const struct dso *dso)
{
    while (cache->dsos.count <= dso->number)
        *ARRAY_PUSH(cache->dsos) = (struct dso_rules){0};
    struct dso_rules *rules = &cache->dsos.items[dso->number];
    if (!rules->opened && (dso->kind == DSO_FILE || dso->kind == DSO_VDSO)) {
        struct binary *binary = files_binary(cache->files, dso);
        rules->module = binary ? module_new(binary) : NULL;
    }
    rules->opened = true;
    return rules;
}

/* Generated code has no file to read, but the compilers that make it keep frame records. */
static struct rule generated_code_rule(const struct architecture *architecture)
{
    struct rule rule = rule_at_entry(architecture, architecture->word_size);
    struct term record = term_at(architecture->kept[0], 0);
    rule.kind = architecture->frame_records ? RULE_CALLED : RULE_NONE;
    rule.sp = term_plus(record, architecture->word_size * 2);
    rule.pc = term_load(term_plus(record, architecture->word_size));
    rule.kept[0] = term_load(record);
    rule.kept[1] = term_unknown();
    return rule;
}

static struct known_place work_out(struct module *module, const struct architecture *architecture,
                                   struct place place, bool interrupted)
{
    struct known_place known = {.rule.kind = RULE_NO_FILE, .generated = place.dso->kind == DSO_JIT};
    u64 address;
    if (known.generated) {
        known.rule = generated_code_rule(architecture);
    } else if (module && !binary_address(module->binary, place.offset - !interrupted, &address)) {
        known.rule.kind = interrupted ? RULE_NONE : RULE_NOT_CALLER;
    } else if (module) {
        known.module = module;
        known.site = module_site(module, address + !interrupted, interrupted);
        known.rule = module_rule(module, &known.site);
    }
    return known;
}

struct known_place *rule_cache_find(struct rule_cache *cache, const struct address_space *space,
                                    const struct architecture *architecture, u64 address,
                                    bool interrupted)
{
    struct recent_address *recent =
        &cache->recent[hash_mix(space->version, address) % RECENT_ADDRESSES];
    if (recent->address == address && recent->version == space->version &&
        (recent->place & 1) == interrupted)
        return &cache->places.items[recent->place / 2];
    if (architecture->helper_page && interrupted &&
        address >> 12 == architecture->helper_page >> 12) {
        cache->helper.rule = rule_at_entry(architecture, architecture->word_size);
        return &cache->helper;
    }
    const struct mapping *mapping = space_find(space, address);
    if (!mapping && !interrupted)
        mapping = space_find(space, address - 1);
    if (!mapping)
        return NULL;
    struct place place = {mapping->dso, address - mapping->bias};
    struct dso_rules *rules = rules_of(cache, place.dso);
    /* Without a file, all places are alike. */
    u32 *position = table_slot(&rules->places, rules->module ? place.offset * 2 + interrupted : 0);
    if (!*position) {
        *ARRAY_PUSH(cache->places) = work_out(rules->module, architecture, place, interrupted);
        *position = (u32)cache->places.count;
    } else if (!cache->keeps_rules) {
        cache->places.items[*position - 1] =
            work_out(rules->module, architecture, place, interrupted);
    }
    if (cache->keeps_recent)
        *recent =
            (struct recent_address){address, space->version, (*position - 1) * 2 + interrupted};
    return &cache->places.items[*position - 1];
}

void rule_cache_free(struct rule_cache *cache)
{
    for (size_t i = 0; i < cache->dsos.count; i++) {
        module_free(cache->dsos.items[i].module);
        table_free(&cache->dsos.items[i].places);
    }
    free(cache->dsos.items);
    free(cache->places.items);
}
