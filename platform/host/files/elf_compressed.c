/* The compressed parts of ELF files, expanded by gzip, zstd and xz. */
#include <string.h>

#include "platform/host/base/names.h"
#include "platform/host/base/tool.h"
#include "platform/host/files/elf.h"

enum { MOST_EXPANDED_BYTES = 1 << 28 };
enum { METHOD_ZLIB = 1, METHOD_ZSTD = 2 };

static u64 big_endian_number(const u8 *bytes, size_t size)
{
    return elf_number(&(struct elf){.big_endian = true}, bytes, size);
}

static u32 adler32(const tool_output *data)
{
    u32 low = 1;
    u32 high = 0;
    for (size_t i = 0; i < data->count; i++) {
        low = (low + (u8)data->items[i]) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

/* A zlib stream is deflate data between other wrappings than gzip's. gzip is stopped before it
 * comes to compare its own checksum, which we cannot supply, and zlib's is checked instead. */
static bool expand_zlib(const u8 *bytes, size_t size, size_t wanted, tool_output *output,
                        struct error *error)
{
    static const u8 header[10] = {0x1f, 0x8b, 8};
    if (size < 6)
        return error_set(error, "it is cut short");
    size_t wrapped_size = sizeof header + size - 6 + 8;
    u8 *wrapped = memory_new(wrapped_size, 1);
    memcpy(wrapped, header, sizeof header);
    memcpy(wrapped + sizeof header, bytes + 2, size - 6);
    bool expanded = tool_run((const char *[]){"gzip", "-dc", NULL}, wrapped, wrapped_size, wanted,
                             output, error);
    free(wrapped);
    return expanded && (adler32(output) == big_endian_number(bytes + size - 4, 4) ||
                        error_set(error, "its checksum is wrong"));
}

/* Sections named .zdebug_* have an older header than those with the flag. */
static bool expand(const struct elf *elf, const struct elf_section *section, tool_output *output,
                   struct error *error)
{
    struct elf_range stored = elf_section_bytes(elf, section);
    bool flagged = section->flags & SECTION_COMPRESSED;
    size_t header = flagged ? 3U * elf->word_size : 12;
    if (stored.size <= header)
        return error_set(error, "it is cut short");
    u64 method = flagged ? elf_number(elf, stored.bytes, 4) : METHOD_ZLIB;
    u64 wanted = flagged ? elf_number(elf, stored.bytes + elf->word_size, elf->word_size)
                         : big_endian_number(stored.bytes + 4, 8);
    if (!wanted || wanted > MOST_EXPANDED_BYTES)
        return error_set(error, "it claims %llu bytes, and the limit is 256 MiB", wanted);
    if (method == METHOD_ZLIB)
        return expand_zlib(stored.bytes + header, stored.size - header, (size_t)wanted, output,
                           error);
    if (method != METHOD_ZSTD)
        return error_set(error, "its method is unknown");
    return tool_run((const char *[]){"zstd", "-dc", NULL}, stored.bytes + header,
                    stored.size - header, (size_t)wanted, output, error);
}

static struct elf_section *find_section(const struct elf *elf, const char *name)
{
    char old_name[32];
    struct elf_section *section = elf_section_named(elf, name);
    if (section || !text_after(name, ".debug_"))
        return section;
    return elf_section_named(elf, text_format(old_name, sizeof old_name, ".z%s", name + 1));
}

bool elf_has_section(const struct elf *elf, const char *name)
{
    return find_section(elf, name);
}

struct elf_range elf_section(struct elf *elf, const char *name)
{
    struct error error;
    char text[sizeof error.message];
    struct elf_section *section = find_section(elf, name);
    if (!section || (!(section->flags & SECTION_COMPRESSED) && !strcmp(section->name, name)))
        return elf_section_bytes(elf, section);
    if (section->tried)
        return section->expanded;
    section->tried = true;
    tool_output output = {0};
    if (expand(elf, section, &output, &error)) {
        section->expanded = (struct elf_range){(u8 *)output.items, output.count, section->address};
    } else {
        free(output.items);
        text_format(text, sizeof text, "cannot expand %s: %s", name, error.message);
        elf->damage = name_intern(text);
    }
    return section->expanded;
}

struct elf *elf_unpack(const char *name, const u8 *bytes, size_t size, struct error *error)
{
    const char *program = size && *bytes == 0x1f ? "gzip" : size && *bytes == 0x28 ? "zstd" : "xz";
    tool_output output = {0};
    struct elf *elf = NULL;
    if (tool_run((const char *[]){program, "-dc", NULL}, bytes, size, MOST_EXPANDED_BYTES, &output,
                 error))
        elf = elf_from_memory(name, output.items, output.count, error);
    free(output.items);
    return elf;
}
