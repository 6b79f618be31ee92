#include "platform/host/files/files.h"

#include <errno.h>
#include <sys/stat.h>

#include "platform/host/base/names.h"
#include "platform/host/files/findings.h"
#include "platform/host/files/search.h"

static bool use_vmlinux(struct files *files, const char *path, struct error *error)
{
    struct error why;
    struct elf *elf = elf_open(path, &why);
    if (!elf)
        return error_set(error,
                         "cannot use %s: %s; --vmlinux takes the file of that name at the top "
                         "of the kernel's build folder",
                         path, why.message);
    elf_close(elf);
    files->vmlinux = realpath(path, NULL);
    return true;
}

/* The user chose the path, so it may be a pipe. */
static bool use_kallsyms(struct files *files, const char *path, struct error *error)
{
    struct error why;
    struct stat status;
    FILE *file = fopen(path, "r");
    if (!file)
        return error_set(error, "cannot open %s: %s", path, strerror(errno));
    if (!fstat(fileno(file), &status) && (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode)))
        error_set(&why, "it is a device");
    else
        files->kallsyms = kallsyms_read(file, &why);
    fclose(file);
    files->kallsyms_path = path;
    return files->kallsyms || error_set(error, "cannot use %s: %s", path, why.message);
}

struct files *files_new(const struct files_options *options, struct error *error)
{
    struct files *files = memory_new(1, sizeof *files);
    bool usable = (!options->vmlinux || use_vmlinux(files, options->vmlinux, error)) &&
                  (!options->kallsyms || use_kallsyms(files, options->kallsyms, error));
    for (size_t i = 0; usable && i < options->sysroot_count; i++)
        usable = sysroots_add(&files->sysroots, options->sysroots[i], error);
    if (usable)
        return files;
    files_free(files);
    return NULL;
}

static struct finding *finding_of(struct files *files, const struct dso *dso)
{
    while (files->findings.count <= dso->number)
        *ARRAY_PUSH(files->findings) = NULL;
    struct finding **finding = &files->findings.items[dso->number];
    if (!*finding) {
        *finding = memory_new(1, sizeof **finding);
        match_start(&(*finding)->match, dso);
    }
    return *finding;
}

static void use_image(struct match *match)
{
    struct error error;
    const struct dso *dso = match->dso;
    struct elf *elf = elf_from_memory(dso->path, dso->image.items, dso->image.count, &error);
    if (elf)
        match_elf(match, elf);
    else
        match_refuse(match, "the capture's copy", "is damaged");
}

static void find_binary(struct files *files, struct match *match)
{
    const struct dso *dso = match->dso;
    match_start(match, dso);
    if (dso->image.count)
        use_image(match);
    if (dso->kind == DSO_KERNEL && files->vmlinux) {
        match_path(match, files->vmlinux);
        if (!match->binary.runtime)
            files_note(files, "--vmlinux is not used: %s", match->refusal);
    } else {
        search_binary(match, &files->sysroots);
    }
}

struct binary *files_binary(struct files *files, const struct dso *dso)
{
    /* A self-contained capture needs files only for lines and code, so only those offered count. */
    bool offered = files->sysroots.given.count || (dso->kind == DSO_KERNEL && files->vmlinux);
    if ((dso->self_contained && !offered) || dso->kind == DSO_UNKNOWN || dso->kind == DSO_JIT)
        return NULL;
    struct finding *finding = finding_of(files, dso);
    struct binary *binary = &finding->match.binary;
    if (!binary->runtime && (!finding->searched || finding->image_size != dso->image.count)) {
        finding->searched = true;
        finding->image_size = dso->image.count;
        find_binary(files, &finding->match);
    }
    return binary->runtime ? binary : NULL;
}

static struct symbol_list *carried_list(struct finding *finding)
{
    const struct dso *dso = finding->match.dso;
    for (; finding->carried_count < dso->symbols.count; finding->carried_count++) {
        const struct carried_symbol *symbol = &dso->symbols.items[finding->carried_count];
        symbol_list_add(&finding->carried, symbol->start, symbol->size, symbol->name);
    }
    return &finding->carried;
}

static const struct kallsyms *kallsyms_of(struct files *files, struct finding *kernel)
{
    struct error error;
    FILE *file = files->kallsyms || kernel->kallsyms_sought
                     ? NULL
                     : search_cached_kallsyms(kernel->match.dso);
    kernel->kallsyms_sought = true;
    if (file) {
        kernel->cached_kallsyms = kallsyms_read(file, &error);
        fclose(file);
    }
    return files->kallsyms ? files->kallsyms : kernel->cached_kallsyms;
}

static void find_list(struct files *files, struct finding *finding)
{
    const struct dso *dso = finding->match.dso;
    FILE *file = dso->kind == DSO_JIT ? search_jit_map(dso, &files->sysroots) : NULL;
    if (file) {
        finding->has_jit_map = true;
        symbol_list_read_jit_map(&finding->jit_map, file);
        fclose(file);
    }
    if (dso->kind != DSO_KERNEL && dso->kind != DSO_MODULE)
        return;
    bool stale = false;
    const struct kallsyms *kallsyms = kallsyms_of(files, finding_of(files, dso_symbol_holder(dso)));
    if (kallsyms)
        finding->listed = kallsyms_for(kallsyms, dso, &finding->list_slide, &stale);
    if (stale && files->kallsyms)
        files_note(files, "--kallsyms is not used for %s: %s is of another build", dso->name,
                   files->kallsyms_path);
}

bool files_listed_symbol(struct files *files, const struct dso *dso, u64 offset,
                         struct carried_symbol *symbol)
{
    if (symbol_list_find(carried_list(finding_of(files, dso_symbol_holder(dso))), offset, symbol))
        return true;
    struct finding *finding = finding_of(files, dso);
    if (!finding->list_sought && !dso->self_contained)
        find_list(files, finding);
    finding->list_sought = true;
    if (finding->has_jit_map)
        return symbol_list_find(&finding->jit_map, offset, symbol);
    if (!finding->listed || !kallsyms_find(finding->listed, offset - finding->list_slide, symbol))
        return false;
    symbol->start += finding->list_slide;
    return true;
}

void files_note_unnamed(struct files *files, const struct dso *dso)
{
    finding_of(files, dso)->unnamed = true;
}

void files_note(struct files *files, const char *format, ...)
{
    char line[1024];
    struct text text = {.buffer = line, .capacity = sizeof line};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    const char *note = name_printable(line);
    for (size_t i = 0; i < files->notes.count; i++)
        if (files->notes.items[i] == note)
            return;
    *ARRAY_PUSH(files->notes) = note;
}

char *files_source(struct files *files, const char *path)
{
    return search_source(&files->sysroots, path);
}

void files_free(struct files *files)
{
    if (!files)
        return;
    for (size_t i = 0; i < files->findings.count; i++) {
        struct finding *finding = files->findings.items[i];
        if (!finding)
            continue;
        binary_close(&finding->match.binary);
        symbol_list_free(&finding->carried);
        symbol_list_free(&finding->jit_map);
        kallsyms_free(finding->cached_kallsyms);
        free(finding);
    }
    sysroots_free(&files->sysroots);
    kallsyms_free(files->kallsyms);
    free(files->findings.items);
    free(files->notes.items);
    free(files->vmlinux);
    free(files);
}
