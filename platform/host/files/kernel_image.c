#include "platform/host/files/kernel_image.h"

#include "platform/host/files/binary.h"
#include "platform/host/files/elf_symbols.h"
#include "platform/host/files/functions.h"

/* What follows the first `label` among the bytes; none if it is not there. */
static struct elf_range after_label(struct elf_range bytes, const char *label)
{
    size_t length = strlen(label);
    for (size_t at = 0; at + length < bytes.size; at++)
        if (!memcmp(bytes.bytes + at, label, length))
            return (struct elf_range){bytes.bytes + at + length, bytes.size - at - length, 0};
    return (struct elf_range){0};
}

static bool is_sized_by_loader(const char *name)
{
    return text_after(name, ".plt") || text_after(name, ".stubs") || strstr(name, "ftrace_tramp");
}

/* The loader puts the code that stays first, in the order of its sections. A section whose place
 * cannot be known no longer counts as code. */
static void lay_out_module(struct elf *elf)
{
    bool unloads = after_label(elf_section(elf, ".modinfo"), " mod_unload").size;
    u64 address = 0;
    bool certain = true;
    for (u32 i = 0; i < elf->section_count; i++) {
        struct elf_section *section = &elf->sections[i];
        if (!(section->flags & SECTION_EXECUTABLE))
            continue;
        bool stays =
            !text_after(section->name, ".init") && (unloads || !text_after(section->name, ".exit"));
        certain = certain && !is_sized_by_loader(section->name);
        if (!stays || !certain) {
            section->flags &= ~(u64)SECTION_EXECUTABLE;
            continue;
        }
        section->address = address + (-address & (MAXIMUM(section->alignment, 1) - 1));
        address = section->address + section->size;
    }
}

/* False only if the bytes hold `label` and the word after it is not the release. */
static bool names_release(struct elf_range bytes, const char *label, const char *release)
{
    struct elf_range word = after_label(bytes, label);
    size_t length = strlen(release);
    return !length || word.size <= length ||
           (!memcmp(word.bytes, release, length) && word.bytes[length] == ' ');
}

static bool is_same_release(struct elf *elf, const struct dso *dso)
{
    const char *release = dso->capture->properties[PROPERTY_KERNEL];
    if (dso->kind == DSO_MODULE)
        return names_release(elf_section(elf, ".modinfo"), "vermagic=", release);
    struct symbol_table table = elf_full_symbols(elf);
    struct elf_range banner = elf_loaded_at(elf, symbol_table_value(&table, "linux_banner"));
    banner.size = MINIMUM(banner.size, (size_t)SMALLEST_PAGE);
    return names_release(banner, "Linux version ", release);
}

/* Each symbol that the capture carries starts a function in the right build. Some may be labels
 * inside assembly routines, which the index leaves out. */
static bool agrees_with_capture(struct elf *elf, const struct dso *dso, u64 slide)
{
    const struct dso *kernel = dso_symbol_holder(dso);
    struct binary binary = {.runtime = elf, .debug = elf};
    size_t agreeing = 0;
    size_t differing = 0;
    for (size_t i = 0; i < kernel->symbols.count; i++) {
        const struct carried_symbol *carried = &kernel->symbols.items[i];
        struct function function;
        if (!binary_function(&binary, carried->start - slide, &function))
            continue;
        agreeing += function.start == carried->start - slide;
        differing += function.start != carried->start - slide;
    }
    function_index_free(binary.functions);
    return differing * 4 <= agreeing;
}

const char *kernel_image_objection(struct elf *elf, const struct dso *dso, const struct elf *known,
                                   u64 *slide)
{
    u64 distance = dso->base;
    if (dso->kind == DSO_MODULE) {
        lay_out_module(elf);
        /* s390's loader puts tables of its own before the code. */
        if (elf->machine == ELF_S390 || !agrees_with_capture(elf, dso, distance))
            return "cannot be matched to the module's place in memory; give --kallsyms";
    } else if (dso->base && dso->reference && *dso->reference) {
        struct symbol_table table = elf_full_symbols(elf);
        u64 linked_at = symbol_table_value(&table, dso->reference);
        if (!linked_at)
            return "is stripped, or is no kernel";
        distance -= linked_at;
    } else {
        distance = 0;
    }
    bool proven = known || dso->identity_kind != IDENTITY_NONE;
    if (!proven && (!is_same_release(elf, dso) ||
                    (dso->kind == DSO_KERNEL &&
                     (distance % SMALLEST_PAGE || !agrees_with_capture(elf, dso, distance)))))
        return "is another build";
    *slide = distance;
    return NULL;
}
