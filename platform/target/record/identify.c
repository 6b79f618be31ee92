#include "platform/target/record/identify.h"

#include <elf.h>
#include <link.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "arch/board.h"
#include "platform/target/clock.h"
#include "platform/target/files.h"
#include "platform/target/record/paths.h"

enum { CACHED_FILES = 128 };

static struct cached_file {
    u64 changed;
    u32 inode;
    u32 device;
    u32 size;
    struct identity identity;
} cache[CACHED_FILES];

static u64 started;

void identify_start(void)
{
    started = clock_wall();
}

static size_t read_at(void *fd, u64 offset, void *bytes, size_t size)
{
    ssize_t got = pread(*(int *)fd, bytes, size, (off_t)offset);
    return got < 0 ? 0 : (size_t)got;
}

static void read_identity(struct identity *identity, const char *path, const struct stat *status)
{
    struct cached_file *cached = &cache[(u32)status->st_ino % CACHED_FILES];
    struct cached_file file = {nanoseconds(&status->st_ctim),
                               (u32)status->st_ino,
                               (u32)status->st_dev,
                               (u32)status->st_size,
                               {0}};
    if (bytes_compare(cached, &file, offsetof(struct cached_file, identity)) != 0) {
        int fd = board_file_open(path);
        if (fd < 0)
            return;
        identity_of_file(&file.identity, IDENTITY_BUILD_ID, read_at, &fd);
        close(fd);
        *cached = file;
    }
    if (cached->identity.size)
        *identity = cached->identity;
}

/* A board's clock may well be behind its files' dates, so only a date up to now means a change. */
static bool is_between(const struct timespec *date, u64 earliest, u64 now)
{
    return nanoseconds(date) > earliest && nanoseconds(date) <= now;
}

void identify_file(struct identity *identity, const struct code_mapping *mapping, u32 age_ns)
{
    /* The process may be in a container, may run a file that was deleted, or may have ended.
     * Only root may go by the mapping. */
    enum { BY_MAPPING, BY_PROGRAM, BY_ITS_ROOT, BY_OUR_ROOT, WAYS };
    char way_there[RECORD_MOST_TEXT];
    const struct path *file = paths_at(mapping->path);
    const char *path = file->text;
    u64 now = clock_wall();
    identity->kind = identity->size = 0;
    if (path[0] != '/' || path[1] == '/')
        return;
    identity->kind = IDENTITY_FINGERPRINT;
    /* Most processes of a build have ended by now, and a miss in /proc is dear. */
    for (unsigned way = task_exists((s32)mapping->pid) ? 0 : BY_OUR_ROOT; way < WAYS; way++) {
        struct stat status;
        if (way <= BY_PROGRAM)
            text_format(way_there, sizeof way_there,
                        way == BY_PROGRAM ? "/proc/%u/exe" : "/proc/%u/map_files/%llx-%llx",
                        mapping->pid, mapping->start, mapping->end);
        else
            text_format(way_there, sizeof way_there, "/proc/%u/root%s", mapping->pid, path);
        const char *name = way == BY_OUR_ROOT ? path : way_there;
        if (stat(name, &status) < 0 || !S_ISREG(status.st_mode))
            continue;
        bool same_inode = (u32)status.st_ino == file->inode;
        if (way <= BY_PROGRAM && !same_inode)
            continue;
        /* An overlay may show another inode than the one that is mapped. */
        bool is_it = same_inode || !file->inode;
        /* cp -p and tar set mtime back; deleting a file moves ctime but leaves its code alone. */
        const struct timespec *changed = status.st_nlink ? &status.st_ctim : &status.st_mtim;
        if ((!is_it && way == BY_OUR_ROOT) ||
            is_between(changed, is_it ? now - age_ns : started, now))
            return;
        /* An exit wakes us, so a way through /proc often closes between the stat and the open. */
        read_identity(identity, name, &status);
        if (identity->size)
            return;
    }
}

/* uClibc may lack getauxval. The vector follows the environment and its NULLs, of which a loader
 * leaves several when it drops variables. */
static const void *own_vdso(void)
{
    char **entry = environ;
    while (*entry)
        entry++;
    while (!*entry)
        entry++;
    while (*entry && (unsigned long)*entry != AT_SYSINFO_EHDR)
        entry += 2;
    return *entry ? entry[1] : NULL;
}

/* Returns the size of the copy. The process may have gone on to another program, whose memory must
 * stay on the board, so its mappings are checked afterwards. */
static u32 copy_vdso(u8 *copy, u32 size, const struct code_mapping *mapping)
{
    struct file_reader maps;
    char path[sizeof "/proc/4294967295/mem"];
    int fd = board_file_open(text_format(path, sizeof path, "/proc/%u/mem", mapping->pid));
    size = (u32)read_at(&fd, mapping->start, copy, size);
    close(fd);
    bool is_there = false;
    reader_open(&maps, "/proc/%u/maps", mapping->pid);
    for (const char *line; (line = reader_line(&maps));) {
        u64 start;
        is_there |=
            text_past(line, " [vdso]") && text_number(line, 16, &start) && start == mapping->start;
    }
    return is_there ? size : 0;
}

bool identify_vdso(const struct code_mapping *mapping, enum told told)
{
    static u8 copy[RECORD_MOST_DATA];
    const ElfW(Ehdr) *own = own_vdso();
    const u8 *image = (const u8 *)own;
    u32 size = (u32)(mapping->end - mapping->start);
    u32 word_size = mapping->start >> 32 ? 8 : 4;
    /* Ours serves even when the process has ended, or may not be looked into. */
    if (own && word_size == sizeof own) {
        size = MINIMUM(size, (u32)own->e_shoff + (u32)own->e_shnum * own->e_shentsize);
    } else if (sizeof own == 8) {
        image = copy;
        size = copy_vdso(copy, MINIMUM(size, sizeof copy), mapping);
    } else {
        return false;
    }
    for (u32 at = 0; at < size; at += RECORD_MOST_DATA) {
        emit_fields(word_size, at, 0);
        emitter.draft.data = image + at;
        emitter.draft.data_size = MINIMUM(size - at, RECORD_MOST_DATA);
        emit(RECORD_VDSO, NULL, told);
    }
    return size;
}
