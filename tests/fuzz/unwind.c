/* Takes the input as an ELF file, and compiles rules from its tables and the code after its entry.
 */
#include "platform/host/unwind/module.h"

static void compile_around(struct module *module, u64 start, u64 stride)
{
    for (u64 i = 0; i < 24; i++) {
        struct site site = module_site(module, start + i * stride, i % 3 != 0);
        struct rule rule = module_rule(module, &site);
        if (rule.sp.base > BASE_CALLER_SP || rule.pc.base > BASE_CALLER_SP ||
            rule.kept[0].base > BASE_CALLER_SP || rule.kept[1].base > BASE_CALLER_SP)
            abort(); /* a frame has no such register */
    }
}

int LLVMFuzzerTestOneInput(const u8 *bytes, size_t size)
{
    struct error error;
    struct elf *elf = elf_from_memory("input", bytes, size, &error);
    if (!elf)
        return 0;
    struct binary binary = {.runtime = elf, .debug = elf};
    struct module *module = module_new(&binary);
    if (module) {
        compile_around(module, elf->entry, 2);
        compile_around(module, elf->entry & ~3ULL, 20);
    }
    module_free(module);
    binary_close(&binary);
    return 0;
}
