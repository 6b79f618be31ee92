#include "platform/host/files/sysroots.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "core/fingerprint.h"
#include "platform/host/files/regular.h"

enum { DEEPEST_FOLDER = 40, MOST_VISITED = 2000000, SMALLEST_ELF = 64, KEYED_IDENTITY_BYTES = 8 };

/* Where build systems keep root file systems, those with symbols first. */
static const char *const layouts[] = {
    "",
    /* Yocto: a rootfs and its debug tree, or the image's work folder. */
    "-dbg",
    "/rootfs",
    "/rootfs-dbg",
    /* Buildroot: the output folder, or the top folder. */
    "/staging",
    "/host/*/sysroot",
    "/target",
    "/output/staging",
    "/output/target",
    /* OpenWrt. */
    "/staging_dir/target-*/root-*",
    "/staging_dir/toolchain-*",
    "/build_dir/target-*/root-*",
};

/* Most of a build tree, and never what ran. */
static const char *const source_endings[] = {
    ".c",   ".h",   ".o",    ".d",    ".a",   ".S",     ".cc",   ".cpp", ".hpp", ".cmd",
    ".lo",  ".la",  ".Plo",  ".Po",   ".m4",  ".am",    ".in",   ".mk",  ".py",  ".pyc",
    ".txt", ".rst", ".html", ".yaml", ".dts", ".patch", ".dtsi", ".git"};

static bool is_folder(const char *path)
{
    struct stat status;
    return !stat(path, &status) && S_ISDIR(status.st_mode);
}

static void add_root(struct sysroots *sysroots, const char *path)
{
    char *root = is_folder(path) ? realpath(path, NULL) : NULL;
    for (size_t i = 0; root && i < sysroots->roots.count; i++) {
        if (!strcmp(sysroots->roots.items[i], root)) {
            free(root);
            return;
        }
    }
    if (root)
        *ARRAY_PUSH(sysroots->roots) = root;
}

static void add_roots(struct sysroots *sysroots, const char *folder)
{
    char *quoted = memory_new(strlen(folder) + 1, 2);
    for (char *end = quoted; *folder; *end++ = *folder++)
        if (strchr("*?[\\", *folder))
            *end++ = '\\';
    for (size_t i = 0; i < LENGTH_OF(layouts); i++) {
        char *pattern = memory_printf("%s%s", quoted, layouts[i]);
        glob_t found = {0};
        if (!glob(pattern, 0, NULL, &found))
            for (size_t j = 0; j < found.gl_pathc; j++)
                add_root(sysroots, found.gl_pathv[j]);
        globfree(&found);
        free(pattern);
    }
    free(quoted);
}

bool sysroots_add(struct sysroots *sysroots, const char *folder, struct error *error)
{
    char *absolute = realpath(folder, NULL);
    if (!absolute)
        return error_set(error, "cannot use the sysroot %s: %s", folder, strerror(errno));
    *ARRAY_PUSH(sysroots->given) = absolute;
    if (!is_folder(absolute))
        return error_set(error,
                         "the sysroot %s is not a folder; name the folder that holds the "
                         "binaries, unpacking an image first",
                         folder);
    add_roots(sysroots, absolute);
    return true;
}

static int may_hold_code(const struct dirent *entry)
{
    const char *ending = strrchr(entry->d_name, '.');
    for (size_t i = 0; ending && i < LENGTH_OF(source_endings); i++)
        if (!strcmp(ending, source_endings[i]))
            return false;
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* A mounted root file system has the board's live /proc, /sys and /dev. */
static bool is_kernel_folder(const char *name)
{
    return !strcmp(name, "proc") || !strcmp(name, "sys") || !strcmp(name, "dev");
}

/* Links to folders are not followed, so it cannot loop. */
static void walk(struct sysroots *sysroots, const char *folder, unsigned depth)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, may_hold_code, alphasort);
    for (int i = 0; i < count; i++) {
        char *path = memory_printf("%s/%s", folder, entries[i]->d_name);
        struct stat status;
        sysroots->too_large |= ++sysroots->visited > MOST_VISITED;
        bool exists = !sysroots->too_large && !lstat(path, &status);
        if (exists && S_ISDIR(status.st_mode)) {
            if (depth < DEEPEST_FOLDER && (depth || !is_kernel_folder(entries[i]->d_name)))
                walk(sysroots, path, depth + 1);
        } else if (exists && (!S_ISLNK(status.st_mode) || (!depth && !stat(path, &status))) &&
                   S_ISREG(status.st_mode) && status.st_size >= SMALLEST_ELF) {
            *ARRAY_PUSH(sysroots->catalogue) = path;
            path = NULL;
        }
        free(path);
        free(entries[i]);
    }
    free(entries);
}

/* `key_of` gives 0 for a file to leave out. */
static void build_chains(struct sysroots *sysroots, struct file_chains *chains,
                         u64 (*key_of)(const char *path))
{
    for (size_t i = 0; i < sysroots->given.count && !sysroots->walked; i++)
        if (strcmp(sysroots->given.items[i], "/") != 0)
            walk(sysroots, sysroots->given.items[i], 0);
    sysroots->walked = true;
    chains->next = memory_new(sysroots->catalogue.count + 1, sizeof *chains->next);
    for (size_t i = sysroots->catalogue.count; i--;) {
        u64 key = key_of(sysroots->catalogue.items[i]);
        if (key) {
            u32 *first = table_slot(&chains->first, key);
            chains->next[i] = *first;
            *first = (u32)i + 1;
        }
    }
}

static void follow_chain(const struct sysroots *sysroots, const struct file_chains *chains, u64 key,
                         path_callback *visit, void *context)
{
    u32 at = table_get(&chains->first, key);
    while (at && visit(context, sysroots->catalogue.items[at - 1]))
        at = chains->next[at - 1];
}

static u64 name_key(const char *path)
{
    const char *name = path_last_part(path);
    const char *packed = strstr(name, ".ko.");
    size_t length = text_after(name, "vmlinux") ? strlen("vmlinux")
                    : packed                    ? (size_t)(packed - name) + strlen(".ko")
                                                : strlen(name);
    u64 key = 1;
    for (size_t i = 0; i < length; i++)
        key = hash_mix(key, name[i] == '-' ? '_' : (u8)name[i]);
    return key;
}

void sysroots_each_named(struct sysroots *sysroots, const char *name, path_callback *visit,
                         void *context)
{
    if (!sysroots->by_name.next)
        build_chains(sysroots, &sysroots->by_name, name_key);
    follow_chain(sysroots, &sysroots->by_name, name_key(name), visit, context);
}

static size_t read_at(void *fd, u64 offset, void *bytes, size_t size)
{
    ssize_t got = pread(*(int *)fd, bytes, size, (off_t)offset);
    return got > 0 ? (size_t)got : 0;
}

/* Only the first bytes count, since perf pads and cuts build-ids. */
static u64 identity_key(const u8 *identity, size_t size)
{
    return size ? hash_bytes(identity, MINIMUM(size, (size_t)KEYED_IDENTITY_BYTES)) : 0;
}

static u64 file_identity_key(const char *path, enum identity_kind kind)
{
    struct identity identity = {0};
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd >= 0) {
        identity_of_file(&identity, kind, read_at, &fd);
        close(fd);
    }
    return identity_key(identity.bytes, identity.size);
}

static u64 build_id_key(const char *path)
{
    return file_identity_key(path, IDENTITY_BUILD_ID);
}

static u64 fingerprint_key(const char *path)
{
    return file_identity_key(path, IDENTITY_FINGERPRINT);
}

void sysroots_each_identified(struct sysroots *sysroots, bool fingerprint, const u8 *identity,
                              size_t size, path_callback *visit, void *context)
{
    struct file_chains *chains = &sysroots->by_identity[fingerprint];
    if (!chains->next)
        build_chains(sysroots, chains, fingerprint ? fingerprint_key : build_id_key);
    follow_chain(sysroots, chains, identity_key(identity, size), visit, context);
}

static void free_paths(char **paths, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(paths[i]);
    free(paths);
}

static void free_chains(struct file_chains *chains)
{
    table_free(&chains->first);
    free(chains->next);
}

void sysroots_free(struct sysroots *sysroots)
{
    free_paths(sysroots->given.items, sysroots->given.count);
    free_paths(sysroots->roots.items, sysroots->roots.count);
    free_paths(sysroots->catalogue.items, sysroots->catalogue.count);
    free_chains(&sysroots->by_name);
    free_chains(&sysroots->by_identity[0]);
    free_chains(&sysroots->by_identity[1]);
}
