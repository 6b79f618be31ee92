#include "platform/host/machine/dso.h"

#include <stdio.h>
#include <string.h>

#include "core/text.h"
#include "platform/host/base/names.h"

#define KERNEL_NAME "[kernel.kallsyms]"

struct dso *dso_add(struct dso_set *dsos, const struct capture *capture, enum dso_kind kind)
{
    struct dso *dso = memory_new(1, sizeof *dso);
    dso->number = (u32)dsos->all.count;
    dso->kind = kind;
    dso->capture = capture;
    dso->path = dso->name = name_intern(kind == DSO_KERNEL ? KERNEL_NAME : "[unknown]");
    *ARRAY_PUSH(dsos->all) = dso;
    return dso;
}

static enum dso_kind kind_of(const struct record *map)
{
    static const char *const anonymous[] = {"//anon", "/dev/zero", "/anon_hugepage", "/SYSV",
                                            "[heap]", "[stack",    "[anon:"};
    if (map->as.map.kind != MAP_OF_PROCESS)
        return map->as.map.kind == MAP_OF_KERNEL ? DSO_KERNEL : DSO_MODULE;
    for (size_t i = 0; i < LENGTH_OF(anonymous); i++)
        if (text_after(map->text, anonymous[i]))
            return DSO_JIT;
    if (!*map->text)
        return DSO_JIT;
    return text_after(map->text, "[vdso") ? DSO_VDSO : DSO_FILE;
}

/* "/lib/modules/6.1/foo-bar.ko.xz", "foo_bar" and "[foo_bar]" are all "[foo_bar]". */
static const char *module_name(const char *file)
{
    char name[256];
    const char *ending = strstr(file, ".ko");
    int length = (int)(ending ? (size_t)(ending - file) : strlen(file));
    snprintf(name, sizeof name, *file == '[' ? "%.*s" : "[%.*s]", length, file);
    for (char *dash = name; (dash = strchr(dash, '-'));)
        *dash = '_';
    return name_printable(name);
}

/* The kernel marks the path of a deleted file. Another build may have taken its place, so the mark
 * goes only where an identity can tell them apart. */
static const char *path_of(const struct record *map)
{
    char path[RECORD_MOST_TEXT + 1];
    const char *mark = strstr(map->text, " (deleted)");
    if (!mark || strchr(mark, ')')[1] || map->as.map.identity == IDENTITY_NONE)
        return name_intern(map->text);
    snprintf(path, sizeof path, "%.*s", (int)(mark - map->text), map->text);
    return name_intern(path);
}

void dso_describe(struct dso *dso, const struct record *map)
{
    const char *path = path_of(map);
    const char *slash = strrchr(path, '/');
    const char *file = slash && slash[1] ? slash + 1 : path;
    dso->kind = kind_of(map);
    if (dso->kind == DSO_JIT) {
        char text[48];
        dso->path =
            name_intern(text_format(text, sizeof text, "/tmp/perf-%llu.map", map->as.map.pid));
        dso->name = name_intern(text_format(text, sizeof text, "[JIT] tid %llu", map->as.map.pid));
    } else if (dso->kind == DSO_KERNEL) {
        dso->path = dso->name = name_intern(KERNEL_NAME);
        dso->reference = name_intern(map->text);
    } else {
        dso->path = path;
        dso->name = dso->kind == DSO_MODULE ? module_name(file) : name_printable(file);
    }
    if (dso->kind == DSO_KERNEL || dso->kind == DSO_MODULE)
        dso->base = map->as.map.start;
    if (map->as.map.identity <= IDENTITY_FINGERPRINT)
        dso->identity_kind = (enum identity_kind)map->as.map.identity;
    if (dso->identity_kind && map->data_size) {
        dso->identity_size = MINIMUM(map->data_size, IDENTITY_MOST_BYTES);
        memcpy(dso->identity, map->data, dso->identity_size);
    }
}

static bool same_dso(const struct dso *a, const struct dso *b)
{
    return a->kind == b->kind && a->path == b->path && a->base == b->base &&
           (a->kind == DSO_FILE || a->capture == b->capture) &&
           a->identity_kind == b->identity_kind && a->identity_size == b->identity_size &&
           !memcmp(a->identity, b->identity, a->identity_size);
}

struct dso *dso_of_map(struct dso_set *dsos, const struct capture *capture,
                       const struct record *map)
{
    struct dso wanted = {.capture = capture};
    dso_describe(&wanted, map);
    u64 key = hash_mix(hash_bytes(wanted.identity, wanted.identity_size), name_number(wanted.path));
    if (wanted.kind != DSO_FILE)
        key = hash_mix(hash_mix(key, (size_t)capture), wanted.base);
    for (;; key++) {
        u32 *slot = table_slot(&dsos->by_identity, key);
        if (!*slot) {
            struct dso *dso = dso_add(dsos, capture, wanted.kind);
            wanted.number = dso->number;
            *dso = wanted;
            *slot = dso->number + 1;
        }
        if (same_dso(dsos->all.items[*slot - 1], &wanted))
            return dsos->all.items[*slot - 1];
    }
}

void dso_set_free(struct dso_set *dsos)
{
    for (size_t i = 0; i < dsos->all.count; i++) {
        free(dsos->all.items[i]->symbols.items);
        free(dsos->all.items[i]->image.items);
        free(dsos->all.items[i]);
    }
    free(dsos->all.items);
    table_free(&dsos->by_identity);
}
