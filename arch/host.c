#include "arch/host.h"

#include "core/text.h"

static const struct architecture *const architectures[] = {
    &x86_64_architecture, &i386_architecture,  &aarch64_architecture, &arm_architecture,
    &mips_architecture,   &riscv_architecture, &powerpc_architecture, &s390_architecture};

const struct architecture *architecture_of_task(const char *kernel_machine, unsigned word_size)
{
    for (size_t i = 0; i < LENGTH_OF(architectures); i++) {
        const struct architecture *architecture = architectures[i];
        if (architecture->word_size && architecture->word_size != word_size)
            continue;
        for (const char *const *kernel = architecture->kernels; *kernel; kernel++)
            if (text_after(kernel_machine, *kernel))
                return architecture;
    }
    return NULL;
}

const struct architecture *architecture_of_file(unsigned elf_machine)
{
    for (size_t i = 0; i < LENGTH_OF(architectures); i++)
        if (architectures[i]->elf_machines[0] == elf_machine ||
            architectures[i]->elf_machines[1] == elf_machine)
            return architectures[i];
    return NULL;
}

int architecture_sampled_sp(const struct architecture *architecture, u64 mask)
{
    int found = -1;
    for (const struct sampled_register *sampled = architecture->sampled;
         sampled->number != REGISTER_NONE; sampled++)
        if (sampled->number == architecture->sp && mask >> sampled->perf_number & 1)
            found = sampled->perf_number;
    return found;
}
