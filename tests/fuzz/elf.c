/* ELF files: headers, notes, symbol tables, PLTs, module layout and the excerpt for annotate. The
 * same bytes are also read as kallsyms and as a JIT map. */
#include <stdlib.h>

#include "platform/host/base/names.h"
#include "platform/host/files/elf_excerpt.h"
#include "platform/host/files/kallsyms.h"
#include "platform/host/files/match.h"
#include "platform/host/files/symbol_list.h"

static void probe_range(struct binary *binary, u64 start, u64 size)
{
    for (u64 step = 0; step < 32; step++) {
        struct function function;
        u64 address = start + size / 32 * step;
        if (!binary_function(binary, address, &function))
            continue;
        if (address - function.start >= function.size)
            abort();
        binary_function_name(binary, &function);
        FILE *sink = step ? NULL : fopen("/dev/null", "w");
        if (sink) {
            elf_write_excerpt(sink, binary, &function);
            fclose(sink);
        }
    }
}

static void probe(struct binary *binary)
{
    struct elf *elf = binary->runtime;
    u64 address;
    elf_section(elf, ".debug_frame");
    for (u32 i = 0; i < elf->segment_count; i++)
        if (binary_address(binary, elf->segments[i].offset, &address))
            probe_range(binary, address, elf->segments[i].memory_size);
    for (u32 i = 0; i < MINIMUM(elf->section_count, 64); i++)
        probe_range(binary, elf->sections[i].address, elf->sections[i].size);
}

static void read_as_elf(const u8 *bytes, size_t size, const struct dso *dso)
{
    struct match match;
    match_start(&match, dso);
    for (int copy = 0; copy < 2; copy++) {
        struct elf *elf = elf_from_memory("input", bytes, size, &(struct error){0});
        if (elf)
            match_elf(&match, elf);
    }
    if (match.binary.runtime)
        probe(&match.binary);
    match_debug_link(&match);
    binary_close(&match.binary);
}

static void read_as_text(const u8 *bytes, size_t size, const struct dso *dso)
{
    FILE *file = size && *bytes != 0x7f ? fmemopen((void *)bytes, size, "r") : NULL;
    if (!file)
        return;
    struct kallsyms *kallsyms = kallsyms_read(file, &(struct error){0});
    struct symbol_list jit_map = {0};
    struct carried_symbol symbol;
    u64 slide;
    bool stale;
    struct kallsyms_part *part = kallsyms ? kallsyms_for(kallsyms, dso, &slide, &stale) : NULL;
    if (part)
        kallsyms_find(part, dso->base - slide, &symbol);
    rewind(file);
    symbol_list_read_jit_map(&jit_map, file);
    symbol_list_find(&jit_map, dso->base, &symbol);
    symbol_list_free(&jit_map);
    kallsyms_free(kallsyms);
    fclose(file);
}

int LLVMFuzzerTestOneInput(const u8 *bytes, size_t size)
{
    static const enum dso_kind kinds[] = {DSO_FILE, DSO_KERNEL, DSO_MODULE};
    struct capture capture;
    /* With no tool to start, compressed sections are only parsed, which keeps the runs quick. */
    setenv("PATH", "/nowhere", 1);
    capture_init(&capture, "input", "fuzz");
    capture.properties[PROPERTY_KERNEL] = "6.1";
    for (size_t i = 0; i < LENGTH_OF(kinds); i++) {
        struct dso dso = {.kind = kinds[i],
                          .name = name_intern("[driver]"),
                          .capture = &capture,
                          .base = 0x1000,
                          .reference = "main"};
        read_as_elf(bytes, size, &dso);
        read_as_text(bytes, size, &dso);
    }
    capture_free(&capture);
    return 0;
}
