/* perf.data has no place for kernel symbols, but perf takes them from a file like /proc/kallsyms.
 */
#include "platform/host/base/names.h"
#include "platform/host/output/perf/writer.h"

static void put_line(byte_array *text, u64 address, const char *name, const struct dso *module)
{
    char *line = memory_printf("%016llx T %s%s%s\n", address, name_printable(name),
                               module ? "\t" : "", module ? module->name : "");
    put_bytes(text, line, strlen(line));
    free(line);
}

/* Whichever of the kernel and its modules starts nearest below the address. */
static const struct dso *module_at(const struct dso_set *dsos, const struct dso *kernel,
                                   u64 address)
{
    const struct dso *nearest = kernel->base <= address ? kernel : NULL;
    for (size_t i = 0; i < dsos->all.count; i++) {
        const struct dso *dso = dsos->all.items[i];
        if (dso->kernel == kernel && dso->base <= address &&
            (!nearest || dso->base > nearest->base))
            nearest = dso;
    }
    return nearest == kernel ? NULL : nearest;
}

bool perf_kallsyms(const struct profile *profile, byte_array *text)
{
    for (size_t i = 0; i < profile->dsos.all.count; i++) {
        const struct dso *kernel = profile->dsos.all.items[i];
        if (kernel->kind != DSO_KERNEL || !kernel->symbols.count)
            continue;
        if (kernel->reference && *kernel->reference)
            put_line(text, kernel->base, kernel->reference, NULL);
        for (size_t j = 0; j < kernel->symbols.count; j++) {
            const struct carried_symbol *symbol = &kernel->symbols.items[j];
            put_line(text, symbol->start, symbol->name,
                     module_at(&profile->dsos, kernel, symbol->start));
        }
    }
    return text->count;
}
