/* finish PROGRAM: rewrites a board program that the project's toolchain has linked, so that the
 * file holds only what the kernel loads. The section headers go, and texts that texts.ld has
 * gathered are packed. Runs on the build machine. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "toolchains/pack-texts.h"

enum { LARGEST_FILE = 1 << 20, SEGMENT_LOAD = 1 };

/* Where ELF keeps each field, for one word size. */
struct layout {
    unsigned word;
    unsigned segments, sections, segment_size, segment_count, section_size, section_count, names;
    unsigned segment_offset, segment_bytes, section_offset, section_bytes;
};

static const struct layout layouts[] = {{4, 28, 32, 42, 44, 46, 48, 50, 4, 16, 16, 20},
                                        {8, 32, 40, 54, 56, 58, 60, 62, 8, 32, 24, 32}};

static unsigned char file[LARGEST_FILE];
static const struct layout *elf;
static const char *path;

static void require(int condition, const char *otherwise)
{
    if (!condition) {
        fprintf(stderr, "%s: %s\n", path, otherwise);
        exit(1);
    }
}

/* The field's byte of that significance. */
static unsigned char *byte_of(size_t field, unsigned size, unsigned significance)
{
    int big_endian = file[5] == 2;
    require(field <= LARGEST_FILE - size, "has a header out of place");
    return file + field + (big_endian ? size - 1 - significance : significance);
}

static size_t get(size_t field, unsigned size)
{
    size_t value = 0;
    for (unsigned i = size; i--;)
        value = value << 8 | *byte_of(field, size, i);
    return value;
}

static void set(size_t field, unsigned size, size_t value)
{
    for (unsigned i = 0; i < size; i++, value >>= 8)
        *byte_of(field, size, i) = (unsigned char)value;
}

static size_t section_header(size_t index)
{
    return get(elf->sections, elf->word) + index * get(elf->section_size, 2);
}

static size_t section_start(size_t header)
{
    return get(header + elf->section_offset, elf->word);
}

/* Its header, or 0. */
static size_t find_section(const char *name)
{
    size_t names = section_start(section_header(get(elf->names, 2)));
    for (size_t i = 0; i < get(elf->section_count, 2); i++)
        if (!strcmp((char *)byte_of(names + get(section_header(i), 4), 1, 0), name))
            return section_header(i);
    return 0;
}

static size_t last_loaded_segment(void)
{
    size_t last = 0;
    for (size_t i = 0; i < get(elf->segment_count, 2); i++) {
        size_t header = get(elf->segments, elf->word) + i * get(elf->segment_size, 2);
        if (get(header, 4) == SEGMENT_LOAD && get(header + elf->segment_bytes, elf->word))
            last = header;
    }
    return last;
}

/* Returns where the file now ends. The texts' own place becomes zero-filled memory. */
static size_t pack_sections(size_t start, size_t end)
{
    size_t last = find_section(".tables");
    size_t room = section_start(find_section(".packed"));
    size_t prose = section_start(find_section(".prose"));
    size_t tables = section_start(last);
    require(start <= room && room < prose && prose <= tables &&
                tables + get(last + elf->section_bytes, elf->word) == end,
            "is not laid out as texts.ld says");
    size_t size = pack_texts(file + prose, tables - prose, end - prose, file + room, prose - room);
    require(size != 0, "has more text than texts.ld leaves room for");
    return room + size;
}

int main(int count, char **arguments)
{
    path = arguments[count - 1];
    FILE *stream = fopen(path, "rb");
    require(count == 2 && stream, "give a program that can be read");
    size_t size = fread(file, 1, sizeof file, stream);
    require(size < sizeof file && !memcmp(file, "\177ELF", 4), "is not a small ELF file");
    elf = &layouts[file[4] == 2];

    size_t segment = last_loaded_segment();
    size_t start = get(segment + elf->segment_offset, elf->word);
    size_t end = start + get(segment + elf->segment_bytes, elf->word);
    require(end <= size, "is cut short");
    if (find_section(".packed"))
        end = pack_sections(start, end);
    set(segment + elf->segment_bytes, elf->word, end - start);
    set(elf->sections, elf->word, 0);
    set(elf->section_count, 2, 0);
    set(elf->names, 2, 0);

    stream = freopen(path, "wb", stream);
    require(stream && fwrite(file, 1, end, stream) == end && !fclose(stream), "cannot be written");
    return 0;
}
