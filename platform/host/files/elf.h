/* An ELF file of either class and byte order, mapped into memory. Every range handed out has been
 * checked to lie within the file, and stays valid until elf_close(). */
#ifndef HOST_ELF_H
#define HOST_ELF_H

#include "core/text.h"
#include "platform/host/base/cursor.h"

enum elf_type { ELF_RELOCATABLE = 1, ELF_EXECUTABLE = 2, ELF_SHARED = 3 };

enum elf_machine {
    ELF_386 = 3,
    ELF_MIPS = 8,
    ELF_POWERPC64 = 21,
    ELF_S390 = 22,
    ELF_ARM = 40,
    ELF_X86_64 = 62,
    ELF_AARCH64 = 183,
    ELF_RISCV = 243
};

enum elf_segment_type {
    SEGMENT_LOAD = 1,
    SEGMENT_DYNAMIC = 2,
    SEGMENT_NOTE = 4,
    SEGMENT_EH_FRAME = 0x6474e550,
    SEGMENT_ARM_EXIDX = 0x70000001
};

enum elf_section_type {
    SECTION_SYMBOLS = 2,
    SECTION_NOTE = 7,
    SECTION_NO_BITS = 8,
    SECTION_DYNAMIC_SYMBOLS = 11
};

enum { SEGMENT_EXECUTABLE = 1 };
enum { SECTION_ALLOCATED = 2, SECTION_EXECUTABLE = 4, SECTION_COMPRESSED = 0x800 };

/* Bytes, and the address that the first has when loaded; all zeroes if there are none. */
struct elf_range {
    const u8 *bytes;
    size_t size;
    u64 address;
};

struct elf_segment {
    u32 type;
    u32 flags;
    u64 offset;
    u64 address;
    u64 file_size;
    u64 memory_size;
    u64 alignment;
};

struct elf_section {
    const char *name;
    u32 type;
    u32 link;
    u32 info;
    u64 flags;
    u64 address;
    u64 offset;
    u64 size;
    u64 alignment;
    bool tried;
    struct elf_range expanded; /* a compressed section, once it was asked for */
};

struct elf {
    const char *path; /* interned */
    const u8 *bytes;
    size_t size;
    u8 word_size;
    bool big_endian;
    u16 type;    /* enum elf_type */
    u16 machine; /* enum elf_machine */
    u32 flags;
    u64 entry;
    struct elf_segment *segments;
    u32 segment_count;
    struct elf_section *sections; /* none in a file that went through sstrip */
    u32 section_count;
    const char *damage; /* the first thing found wrong that cost only a part of the file; or NULL */
    bool has_code;      /* false for a separate debug file */
    char *section_names;
    bool mapped;
    int fd; /* kept while few are open; else -1 */
};

#define NOT_ELF "not an ELF file"

/* Opens only a regular file. NULL on failure. */
struct elf *elf_open(const char *path, struct error *error);
/* Works on a copy of the bytes. `name` stands for the path. */
struct elf *elf_from_memory(const char *name, const void *bytes, size_t size, struct error *error);
/* Takes NULL too. */
void elf_close(struct elf *elf);

/* The number of `size` bytes, at most 8, in the file's byte order. */
static inline u64 elf_number(const struct elf *elf, const u8 *bytes, size_t size)
{
    if (size == 8)
        return load_u64(bytes, elf->big_endian);
    if (size == 4)
        return load_u32(bytes, elf->big_endian);
    u64 value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[elf->big_endian ? i : size - 1 - i];
    return value;
}

/* All of the bytes at this file offset, or none. */
struct elf_range elf_bytes(const struct elf *elf, u64 offset, u64 size);
/* Copies bytes of a range. Unlike reading them in place, it leaves no pages of the file in
 * memory, given `fd`. A failed read gives zeroes and sets `damage`. */
void elf_copy(const struct elf *elf, const u8 *bytes, void *copy, size_t size);
/* Gives up the pages that reading in place has brought in. Ranges stay valid. */
void elf_release_pages(const struct elf *elf);

/* NULL if there is none. */
struct elf_section *elf_section_named(const struct elf *elf, const char *name);
/* As stored; none for NULL. */
struct elf_range elf_section_bytes(const struct elf *elf, const struct elf_section *section);
/* The content of the section with this name, decompressed if need be. */
struct elf_range elf_section(struct elf *elf, const char *name);
/* Whether it has the section, perhaps compressed. */
bool elf_has_section(const struct elf *elf, const char *name);
/* The ELF file that these bytes hold in xz, gzip or zstd form. NULL on failure. */
struct elf *elf_unpack(const char *name, const u8 *bytes, size_t size, struct error *error);
/* The content of the first segment of this type. */
struct elf_range elf_segment(const struct elf *elf, u32 type);
/* From `address` to the end of what the file holds of the loadable segment around it. */
struct elf_range elf_loaded_at(const struct elf *elf, u64 address);
/* The value of the first dynamic entry with this tag; 0 if there is none. */
u64 elf_dynamic(const struct elf *elf, u64 tag);
struct elf_range elf_build_id(const struct elf *elf);

#endif
