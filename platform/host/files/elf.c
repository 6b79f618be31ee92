#include "platform/host/files/elf.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "platform/host/base/memory.h"
#include "platform/host/base/names.h"
#include "platform/host/files/regular.h"

enum { LARGE_FILE = 1 << 21, MOST_DESCRIPTORS = 128 };
enum { NOTE_BUILD_ID = 3, MANY_SECTIONS = 0xffff, MOST_SEGMENTS = 256 };

/* Reads the fields of a header one after another. */
struct fields {
    const struct elf *elf;
    const u8 *at;
};

static u64 field(struct fields *fields, size_t size)
{
    fields->at += size;
    return elf_number(fields->elf, fields->at - size, size);
}

static u64 word(struct fields *fields)
{
    return field(fields, fields->elf->word_size);
}

struct elf_range elf_bytes(const struct elf *elf, u64 offset, u64 size)
{
    if (!size || offset > elf->size || size > elf->size - offset)
        return (struct elf_range){0};
    return (struct elf_range){elf->bytes + offset, (size_t)size, 0};
}

void elf_copy(const struct elf *elf, const u8 *bytes, void *copy, size_t size)
{
    if (elf->fd < 0) {
        memcpy(copy, bytes, size);
    } else if (pread(elf->fd, copy, size, bytes - elf->bytes) != (ssize_t)size) {
        memset(copy, 0, size);
        ((struct elf *)elf)->damage = "a read of it failed";
    }
}

void elf_release_pages(const struct elf *elf)
{
    if (elf->fd >= 0)
        (void)mmap((void *)elf->bytes, elf->size, PROT_READ, MAP_PRIVATE | MAP_FIXED, elf->fd, 0);
}

static void note_damage(struct elf *elf, const char *damage)
{
    if (!elf->damage)
        elf->damage = damage;
}

/* A copy of a table of headers, which the caller frees; NULL if the file does not hold it. */
static u8 *copy_table(const struct elf *elf, u64 offset, u32 count, size_t entry_size)
{
    struct elf_range table = elf_bytes(elf, offset, (u64)count * entry_size);
    if (!table.size)
        return NULL;
    u8 *copy = memory_resize(NULL, table.size, 1);
    elf_copy(elf, table.bytes, copy, table.size);
    return copy;
}

static bool read_segments(struct elf *elf, u64 offset, u32 count)
{
    bool wide = elf->word_size == 8;
    u8 *table = count <= MOST_SEGMENTS ? copy_table(elf, offset, count, wide ? 56 : 32) : NULL;
    if (!table)
        return !count;
    struct fields fields = {elf, table};
    elf->segments = memory_new(count, sizeof *elf->segments);
    while (elf->segment_count < count) {
        struct elf_segment *segment = &elf->segments[elf->segment_count++];
        segment->type = (u32)field(&fields, 4);
        segment->flags = (u32)field(&fields, wide ? 4 : 0);
        segment->offset = word(&fields);
        segment->address = word(&fields);
        word(&fields);
        segment->file_size = word(&fields);
        segment->memory_size = word(&fields);
        segment->flags |= (u32)field(&fields, wide ? 0 : 4);
        segment->alignment = word(&fields);
    }
    free(table);
    return true;
}

/* Returns where its name is among the sections' names. */
static u32 parse_section(const struct elf *elf, const u8 *header, struct elf_section *section)
{
    struct fields fields = {elf, header};
    u32 name = (u32)field(&fields, 4);
    section->type = (u32)field(&fields, 4);
    section->flags = word(&fields);
    section->address = word(&fields);
    section->offset = word(&fields);
    section->size = word(&fields);
    section->link = (u32)field(&fields, 4);
    section->info = (u32)field(&fields, 4);
    section->alignment = word(&fields);
    return name;
}

static void read_sections(struct elf *elf, u64 offset, u32 count, u32 names_index)
{
    size_t entry_size = elf->word_size == 8 ? 64 : 40;
    struct elf_section special = {0};
    if (!count || names_index == MANY_SECTIONS) {
        struct elf_range first = elf_bytes(elf, offset, entry_size);
        if (first.size)
            parse_section(elf, first.bytes, &special);
        count = count ? count : (u32)special.size;
        names_index = names_index == MANY_SECTIONS ? special.link : names_index;
    }
    u8 *table = names_index < count ? copy_table(elf, offset, count, entry_size) : NULL;
    if (!table) {
        note_damage(elf, "its section table is cut short or malformed");
        return;
    }
    parse_section(elf, table + names_index * entry_size, &special);
    size_t names_size = elf_section_bytes(elf, &special).size;
    elf->section_names = memory_new(names_size + 1, 1);
    if (names_size)
        elf_copy(elf, elf->bytes + special.offset, elf->section_names, names_size);
    elf->sections = memory_new(count, sizeof *elf->sections);
    for (; elf->section_count < count; elf->section_count++) {
        struct elf_section *section = &elf->sections[elf->section_count];
        u32 name = parse_section(elf, table + elf->section_count * entry_size, section);
        section->name = elf->section_names + MINIMUM(name, names_size);
        if (section->type && section->type != SECTION_NO_BITS && section->size &&
            !elf_section_bytes(elf, section).size)
            note_damage(elf, "a section lies outside the file");
    }
    free(table);
}

/* A separate debug file keeps the headers of the code, but marks its sections as having no bits. */
static bool holds_code(const struct elf *elf)
{
    for (u32 i = 0; i < elf->section_count; i++)
        if (elf->sections[i].flags & SECTION_EXECUTABLE && elf->sections[i].size)
            return elf->sections[i].type != SECTION_NO_BITS;
    return true;
}

static bool read_headers(struct elf *elf, struct error *error)
{
    u8 header[64] = {0};
    elf_copy(elf, elf->bytes, header, MINIMUM(elf->size, sizeof header));
    if (memcmp(header, "\177ELF", 4) != 0)
        return error_set(error, "%s", elf->damage ? elf->damage : NOT_ELF);
    if (elf->size < sizeof header || header[4] - 1U > 1 || header[5] - 1U > 1)
        return error_set(error, "its ELF header is cut short or malformed");
    elf->word_size = (u8)(4 * header[4]);
    elf->big_endian = header[5] == 2;
    struct fields fields = {elf, header + 16};
    elf->type = (u16)field(&fields, 2);
    elf->machine = (u16)field(&fields, 2);
    field(&fields, 4);
    elf->entry = word(&fields);
    u64 segments_at = word(&fields);
    u64 sections_at = word(&fields);
    elf->flags = (u32)field(&fields, 4);
    field(&fields, 4);
    u32 segment_count = (u32)field(&fields, 2);
    field(&fields, 2);
    u32 section_count = (u32)field(&fields, 2);
    u32 names_index = (u32)field(&fields, 2);
    if (!read_segments(elf, segments_at, segment_count))
        return error_set(error, "its program headers are cut short or malformed");
    if (sections_at)
        read_sections(elf, sections_at, section_count, names_index);
    elf->has_code = holds_code(elf);
    return true;
}

static struct elf *elf_new(const struct elf *content, struct error *error)
{
    struct elf *elf = memory_copy(content, sizeof *content);
    if (read_headers(elf, error))
        return elf;
    elf_close(elf);
    return NULL;
}

struct elf *elf_open(const char *path, struct error *error)
{
    struct stat status;
    int fd = regular_open(path, &status, error);
    if (fd < 0)
        return NULL;
    size_t size = (size_t)status.st_size;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    if (bytes == MAP_FAILED)
        error_set(error, "%s", size ? strerror(errno) : "it is empty");
    /* Half of the descriptors are saved for the files that gain most by one. */
    if (bytes == MAP_FAILED || fd >= MOST_DESCRIPTORS / (size < LARGE_FILE ? 2 : 1)) {
        close(fd);
        fd = -1;
    }
    if (bytes == MAP_FAILED)
        return NULL;
    struct elf content = {
        .path = name_intern(path), .bytes = bytes, .size = size, .mapped = true, .fd = fd};
    return elf_new(&content, error);
}

struct elf *elf_from_memory(const char *name, const void *bytes, size_t size, struct error *error)
{
    struct elf content = {
        .path = name_intern(name), .bytes = memory_copy(bytes, size), .size = size, .fd = -1};
    return elf_new(&content, error);
}

void elf_close(struct elf *elf)
{
    if (!elf)
        return;
    for (u32 i = 0; i < elf->section_count; i++)
        free((void *)elf->sections[i].expanded.bytes);
    if (elf->mapped)
        munmap((void *)elf->bytes, elf->size);
    else
        free((void *)elf->bytes);
    if (elf->fd >= 0)
        close(elf->fd);
    free(elf->section_names);
    free(elf->sections);
    free(elf->segments);
    free(elf);
}

struct elf_section *elf_section_named(const struct elf *elf, const char *name)
{
    for (u32 i = 0; i < elf->section_count; i++)
        if (!strcmp(elf->sections[i].name, name))
            return &elf->sections[i];
    return NULL;
}

static struct elf_range placed(struct elf_range range, u64 address)
{
    range.address = range.size ? address : 0;
    return range;
}

struct elf_range elf_section_bytes(const struct elf *elf, const struct elf_section *section)
{
    if (!section || section->type == SECTION_NO_BITS)
        return (struct elf_range){0};
    return placed(elf_bytes(elf, section->offset, section->size), section->address);
}

struct elf_range elf_segment(const struct elf *elf, u32 type)
{
    for (u32 i = 0; i < elf->segment_count; i++) {
        const struct elf_segment *segment = &elf->segments[i];
        if (segment->type == type)
            return placed(elf_bytes(elf, segment->offset, segment->file_size), segment->address);
    }
    return (struct elf_range){0};
}

struct elf_range elf_loaded_at(const struct elf *elf, u64 address)
{
    for (u32 i = 0; i < elf->segment_count && elf->has_code; i++) {
        const struct elf_segment *segment = &elf->segments[i];
        u64 into = address - segment->address;
        if (segment->type == SEGMENT_LOAD && into < segment->file_size)
            return placed(elf_bytes(elf, segment->offset + into, segment->file_size - into),
                          address);
    }
    return (struct elf_range){0};
}

u64 elf_dynamic(const struct elf *elf, u64 tag)
{
    struct elf_range table = elf_segment(elf, SEGMENT_DYNAMIC);
    struct fields fields = {elf, table.bytes};
    for (size_t left = table.size / elf->word_size / 2; left; left--) {
        u64 found = word(&fields);
        u64 value = word(&fields);
        if (found == tag || !found)
            return found ? value : 0;
    }
    return 0;
}

static struct elf_range build_id_among(const struct elf *elf, struct elf_range notes)
{
    for (u64 at = 0; at + 16 <= notes.size;) {
        struct fields fields = {elf, notes.bytes + at};
        u64 name_size = field(&fields, 4);
        u64 size = field(&fields, 4);
        u64 type = field(&fields, 4);
        at += 12 + ((name_size + 3) & ~3ULL);
        if (type == NOTE_BUILD_ID && name_size == 4 && !memcmp(fields.at, "GNU", 4) &&
            at + size <= notes.size)
            return (struct elf_range){notes.bytes + at, (size_t)size, 0};
        at += (size + 3) & ~3ULL;
    }
    return (struct elf_range){0};
}

struct elf_range elf_build_id(const struct elf *elf)
{
    struct elf_range id = {0};
    for (u32 i = 0; i < elf->section_count && !id.size; i++)
        if (elf->sections[i].type == SECTION_NOTE)
            id = build_id_among(elf, elf_section_bytes(elf, &elf->sections[i]));
    for (u32 i = 0; i < elf->segment_count && !id.size; i++) {
        const struct elf_segment *segment = &elf->segments[i];
        if (segment->type == SEGMENT_NOTE)
            id = build_id_among(elf, elf_bytes(elf, segment->offset, segment->file_size));
    }
    return id;
}
