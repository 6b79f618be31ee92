#include "platform/host/files/search.h"

#include <sys/utsname.h>
#include <unistd.h>

#include "platform/host/files/regular.h"

#define DEBUG_TREE "/usr/lib/debug"

/* Frees `path`, which is as the board would see it. */
static void try_within(struct match *match, const char *root, char *path)
{
    char *resolved = match_is_complete(match) ? NULL : resolve_within(root, path);
    if (resolved)
        match_path(match, resolved);
    free(resolved);
    free(path);
}

/* ".build-id/ab/cdef", which the caller frees. Older perfs pad ids to 20 bytes, and `bytes` says
 * how many to take. */
static char *build_id_path(const u8 *id, size_t bytes)
{
    char digits[2 * IDENTITY_MOST_BYTES + 1] = "00";
    for (size_t i = 0; i < bytes; i++)
        snprintf(digits + 2 * i, 3, "%02x", id[i]);
    return memory_printf(".build-id/%.2s/%s", digits, digits + 2);
}

/* Its entry in perf's cache, which is a folder, or for an old perf the file; NULL if it has none.
 */
static char *cache_entry(const u8 *id, size_t bytes)
{
    const char *folder = getenv("PERF_BUILDID_DIR");
    const char *home = getenv("HOME");
    char *tail = build_id_path(id, bytes);
    char *link = folder ? memory_printf("%s/%s", folder, tail)
                        : memory_printf("%s/.debug/%s", home ? home : "", tail);
    char *entry = realpath(link, NULL);
    free(link);
    free(tail);
    return entry;
}

static void try_cache(struct match *match)
{
    static const char *const members[] = {"", "/elf", "/debug", "/vdso"};
    char *entry = match->identity.kind == IDENTITY_BUILD_ID && !match_is_complete(match)
                      ? cache_entry(match->identity.bytes, match->identity.size)
                      : NULL;
    for (size_t i = 0; entry && i < LENGTH_OF(members); i++) {
        struct stat status;
        char *path = memory_printf("%s%s", entry, members[i]);
        if (!stat(path, &status) && S_ISREG(status.st_mode))
            match_path(match, path);
        free(path);
    }
    free(entry);
}

static void try_debug_files(struct match *match, const char *root)
{
    const char *path = match->dso->path;
    const char *name = path_last_part(path);
    int folder = (int)(name - path);
    if (match->identity.kind == IDENTITY_BUILD_ID) {
        struct elf_range id = {match->identity.bytes, match->identity.size, 0};
        if (match->binary.runtime)
            id = elf_build_id(match->binary.runtime);
        char *tail = build_id_path(id.bytes, MINIMUM(id.size, (size_t)IDENTITY_MOST_BYTES));
        try_within(match, root, memory_printf(DEBUG_TREE "/%s.debug", tail));
        try_within(match, root, memory_printf("%s.debug", tail));
        free(tail);
    }
    if (match->dso->kind != DSO_FILE || match->identity.kind == IDENTITY_NONE)
        return;
    char *link = memory_printf("%s", match_debug_link(match) ? match_debug_link(match) : name);
    try_within(match, root, memory_printf("%.*s.debug/%s", folder, path, link));
    try_within(match, root, memory_printf(DEBUG_TREE "%.*s%s", folder, path, link));
    if (strcmp(link, name) != 0) {
        try_within(match, root, memory_printf("%.*s%s", folder, path, link));
    } else {
        try_within(match, root, memory_printf(DEBUG_TREE "%s.debug", path));
        try_within(match, root, memory_printf("%s.debug", path));
    }
    free(link);
}

static bool wants_more(const struct match *match)
{
    return !match_is_complete(match) &&
           (!match_has_symbols(match) || !match->binary.runtime->has_code ||
            match_debug_link(match));
}

static bool try_catalogued(void *match, const char *path)
{
    match_path(match, path);
    return !match_is_complete(match);
}

/* With nothing to check a file against, a name is good enough only if one build has it. */
struct namesakes {
    struct match first;
    bool differ;
};

static bool compare_namesake(void *context, const char *path)
{
    struct namesakes *namesakes = context;
    struct match other;
    match_start(&other, namesakes->first.dso);
    match_path(&other, path);
    if (other.binary.runtime && namesakes->first.binary.runtime)
        namesakes->differ |=
            memcmp(&other.identity, &namesakes->first.identity, sizeof other.identity) != 0;
    binary_close(&other.binary);
    match_path(&namesakes->first, path);
    return !namesakes->differ;
}

static bool is_ambiguous(const struct match *match, struct sysroots *sysroots, const char *name)
{
    struct namesakes namesakes = {0};
    if (match->identity.kind != IDENTITY_NONE)
        return false;
    match_start(&namesakes.first, match->dso);
    sysroots_each_named(sysroots, name, compare_namesake, &namesakes);
    binary_close(&namesakes.first.binary);
    return namesakes.differ;
}

static char *file_name_of(const struct dso *dso)
{
    if (dso->kind == DSO_MODULE)
        return memory_printf("%.*s.ko", (int)strcspn(dso->name + 1, "]"), dso->name + 1);
    return memory_printf("%s", dso->kind == DSO_KERNEL ? "vmlinux" : path_last_part(dso->path));
}

static void try_catalogue(struct match *match, struct sysroots *sysroots)
{
    char *name = file_name_of(match->dso);
    if (wants_more(match) && is_ambiguous(match, sysroots, name))
        match_refuse(match, name,
                     "is the name of several builds, and the capture cannot tell which");
    else if (wants_more(match))
        sysroots_each_named(sysroots, name, try_catalogued, match);
    free(name);
    if (wants_more(match) && match_debug_link(match))
        sysroots_each_named(sysroots, match_debug_link(match), try_catalogued, match);
    if (wants_more(match) && match->identity.size && match->dso->kind == DSO_FILE)
        sysroots_each_identified(sysroots, match->identity.kind == IDENTITY_FINGERPRINT,
                                 match->identity.bytes, match->identity.size, try_catalogued,
                                 match);
}

/* An unfinished perf.data names no machine at all. */
static bool may_be_from_this_host(const struct capture *capture)
{
    const char *hostname = capture->properties[PROPERTY_HOSTNAME];
    const char *arch = capture->properties[PROPERTY_ARCH];
    struct utsname host;
    return !uname(&host) && (!*hostname || !strcmp(hostname, host.nodename)) &&
           (!*arch || !strcmp(arch, host.machine));
}

static bool is_newer_than_capture(const struct dso *dso)
{
    struct stat file;
    struct stat capture;
    return !stat(dso->path, &file) && !stat(dso->capture->path, &capture) &&
           S_ISREG(capture.st_mode) && file.st_mtime > capture.st_mtime;
}

/* The host's own files are safe when the capture can check them. Otherwise, as for perf, they are
 * only for a capture that was made here. */
static void try_host(struct match *match, const struct sysroots *sysroots)
{
    const struct dso *dso = match->dso;
    bool local = !sysroots->given.count && may_be_from_this_host(dso->capture);
    struct match before = *match;
    if (match->identity.kind == IDENTITY_NONE && local && is_newer_than_capture(dso))
        match_refuse(match, dso->path, "has changed since the capture was made");
    else if (dso->kind == DSO_FILE && (match->identity.kind != IDENTITY_NONE || local))
        try_within(match, "/", memory_printf("%s", dso->path));
    try_debug_files(match, "/");
    /* That the host's libc is not the board's goes without saying. */
    if (!local) {
        match->refusal = before.refusal;
        match->stale_debug = before.stale_debug;
    }
}

void search_binary(struct match *match, struct sysroots *sysroots)
{
    const struct dso *dso = match->dso;
    for (size_t i = 0; i < sysroots->roots.count && *dso->path == '/'; i++)
        try_within(match, sysroots->roots.items[i], memory_printf("%s", dso->path));
    for (size_t i = 0; i < sysroots->roots.count; i++)
        try_debug_files(match, sysroots->roots.items[i]);
    if (dso->kind != DSO_FILE || *dso->path == '/')
        try_host(match, sysroots);
    try_cache(match);
    if (dso->kind != DSO_VDSO && sysroots->given.count)
        try_catalogue(match, sysroots);
}

/* Frees `path`, which may be NULL. */
static FILE *open_text(char *path)
{
    struct stat status;
    struct error error;
    int fd = path ? regular_open(path, &status, &error) : -1;
    free(path);
    return fd < 0 ? NULL : fdopen(fd, "r");
}

FILE *search_jit_map(const struct dso *dso, const struct sysroots *sysroots)
{
    const char *name = path_last_part(dso->path);
    const char *capture = dso->capture->path;
    int folder = (int)(path_last_part(capture) - capture);
    FILE *file = NULL;
    for (size_t i = 0; i < sysroots->roots.count && !file; i++) {
        file = open_text(resolve_within(sysroots->roots.items[i], dso->path));
        file = file ? file : open_text(resolve_within(sysroots->roots.items[i], name));
    }
    if (!file && may_be_from_this_host(dso->capture))
        file = open_text(memory_printf("%s", dso->path));
    if (file)
        return file;
    /* A capture that was copied to /tmp lies beside the maps of the host's own processes. */
    char *beside = memory_printf("%.*s%s", folder, capture, name);
    char *resolved = realpath(beside, NULL);
    if (resolved && strcmp(resolved, dso->path) != 0)
        file = open_text(memory_printf("%s", resolved));
    free(resolved);
    free(beside);
    return file;
}

FILE *search_cached_kallsyms(const struct dso *kernel)
{
    char *entry = kernel->identity_kind == IDENTITY_BUILD_ID
                      ? cache_entry(kernel->identity, kernel->identity_size)
                      : NULL;
    if (!entry)
        return NULL;
    FILE *file = open_text(memory_printf("%s/kallsyms", entry));
    if (!file && strstr(entry, "[kernel.kallsyms]"))
        file = open_text(memory_printf("%s", entry));
    free(entry);
    return file;
}

char *search_source(const struct sysroots *sysroots, const char *path)
{
    for (size_t i = 0; i < sysroots->roots.count; i++) {
        char *resolved = resolve_within(sysroots->roots.items[i], path);
        if (resolved)
            return resolved;
    }
    return realpath(path, NULL);
}
