/* The one closing message on the files that would have given more names. */
#include "platform/host/base/names.h"
#include "platform/host/files/findings.h"

enum { MOST_LISTED = 10, STRIPPED_MATTERS_FROM_PERCENT = 5 };

struct lack {
    const struct dso *dso;
    u64 samples;
    char *reason;
};

/* A capture that carries the kernel's symbols needs no more, though they may come late. */
static char *lack_in_kernel(const struct finding *finding)
{
    const struct dso *dso = finding->match.dso;
    const struct dso *kernel = dso_symbol_holder(dso);
    if (!finding->unnamed || finding->listed || kernel->symbols.count)
        return NULL;
    if (finding->match.refusal)
        return memory_printf("%s", finding->match.refusal);
    return memory_printf("the capture has no symbols for it; give --kallsyms, or %s",
                         dso->kind == DSO_KERNEL ? "--vmlinux" : "a --sysroot with the module");
}

/* The recorder could not identify it, so no folder would help. */
static bool matches_nothing(const struct dso *dso)
{
    return dso->kind == DSO_FILE && dso->identity_kind != IDENTITY_NONE && !dso->identity_size;
}

static char *lack_of_file(const struct finding *finding)
{
    const struct dso *dso = finding->match.dso;
    if (dso->kind == DSO_KERNEL || dso->kind == DSO_MODULE)
        return lack_in_kernel(finding);
    if (dso->kind == DSO_JIT)
        return finding->unnamed && !finding->has_jit_map
                   ? memory_printf("no JIT map; copy it beside the capture")
                   : NULL;
    bool kernels_page = dso->kind == DSO_FILE && *dso->path == '['; /* "[sigpage]" has no file */
    if (!finding->searched || dso->symbols.count || kernels_page)
        return NULL;
    if (matches_nothing(dso))
        return memory_printf("it was deleted, unreadable or replaced on the board when the "
                             "recorder looked, so no file can be checked against it");
    if (finding->match.refusal)
        return memory_printf("%s", finding->match.refusal);
    return memory_printf(dso->kind == DSO_VDSO ? "the capture has no copy of it" : "not found");
}

/* NULL if nothing is worth saying. */
static char *describe_lack(const struct finding *finding, bool much_sampled)
{
    const struct match *match = &finding->match;
    const struct elf *runtime = match->binary.runtime;
    if (match->dso->self_contained)
        return NULL;
    if (!runtime)
        return lack_of_file(finding);
    const struct elf *damaged = runtime->damage ? runtime : match->binary.debug;
    if (damaged->damage)
        return memory_printf("%s: %s", damaged->path, damaged->damage);
    bool named = match_has_symbols(match) || elf_section_named(runtime, ".gnu_debugdata");
    bool lacks_debug_file = match_debug_link(match) && !match_is_complete(match);
    if (match->stale_debug && (!named || lacks_debug_file))
        return memory_printf("its copy is stripped, and %s", match->stale_debug);
    if (named || match->dso->kind == DSO_VDSO)
        return NULL;
    return finding->unnamed && much_sampled
               ? memory_printf("only exported functions have names, as %s is stripped",
                               runtime->path)
               : NULL;
}

static int compare_lacks(const void *left, const void *right)
{
    const struct lack *a = left;
    const struct lack *b = right;
    return a->samples != b->samples ? COMPARE(b->samples, a->samples)
                                    : COMPARE(a->dso->number, b->dso->number);
}

static void print_places(FILE *text, const struct sysroots *sysroots)
{
    if (!sysroots->given.count) {
        fprintf(text, "  looked in this host's own folders and perf's build-id cache; "
                      "give --sysroot DIR with the board's unstripped binaries\n");
        return;
    }
    fprintf(text, "  looked in");
    for (size_t i = 0; i < sysroots->given.count; i++)
        fprintf(text, " %s,", name_printable(sysroots->given.items[i]));
    fprintf(text, " this host's own folders and perf's build-id cache\n");
    if (sysroots->too_large)
        fprintf(text, "  the search stopped after two million files; name a smaller folder\n");
}

static void print_lacks(FILE *text, const struct lack *lacks, size_t count, u64 total)
{
    fprintf(text, "symbols are missing, by share of samples:\n");
    for (size_t i = 0; i < MINIMUM(count, (size_t)MOST_LISTED); i++) {
        const struct dso *dso = lacks[i].dso;
        if (lacks[i].samples)
            fprintf(text, "  %6.2f%%", 100.0 * (double)lacks[i].samples / (double)total);
        else
            fprintf(text, "  callers");
        fprintf(text, "  %s: %s\n", dso->kind == DSO_MODULE ? dso->name : name_printable(dso->path),
                name_printable(lacks[i].reason));
    }
    if (count > MOST_LISTED)
        fprintf(text, "  and %zu more\n", count - MOST_LISTED);
}

char *files_message(const struct files *files, const u64 *samples, size_t count)
{
    ARRAY(struct lack) lacks = {0};
    u64 total = 0;
    bool search_matters = false;
    for (size_t i = 0; i < count; i++)
        total += samples[i];
    for (size_t i = 0; i < files->findings.count; i++) {
        const struct finding *finding = files->findings.items[i];
        u64 own = i < count ? samples[i] : 0;
        bool much_sampled = own * 100 >= total * STRIPPED_MATTERS_FROM_PERCENT;
        char *reason = finding ? describe_lack(finding, much_sampled) : NULL;
        if (reason)
            *ARRAY_PUSH(lacks) = (struct lack){finding->match.dso, own, reason};
        search_matters |= reason && !matches_nothing(finding->match.dso);
    }
    ARRAY_SORT(lacks, compare_lacks);

    char *message = NULL;
    size_t length = 0;
    FILE *text = open_memstream(&message, &length);
    if (text && lacks.count)
        print_lacks(text, lacks.items, lacks.count, total);
    if (text && search_matters)
        print_places(text, &files->sysroots);
    for (size_t i = 0; text && i < files->notes.count; i++)
        fprintf(text, "%s%s\n", i || lacks.count ? "  " : "", files->notes.items[i]);
    for (size_t i = 0; i < lacks.count; i++)
        free(lacks.items[i].reason);
    free(lacks.items);
    if (text && !fclose(text) && length) {
        message[length - 1] = '\0';
        return message;
    }
    free(message);
    return NULL;
}
