#include "core/fingerprint.h"

enum { SEGMENT_LOAD = 1, SEGMENT_DYNAMIC = 2, SEGMENT_NOTE = 4, SEGMENT_EXECUTABLE = 1 };
enum { DYNAMIC_STRINGS = 5, DYNAMIC_STRINGS_SIZE = 10, NOTE_BUILD_ID = 3 };
enum { MOST_SEGMENTS = 64, BLOCK = 4096, LEADING_BLOCKS = 64, SPREAD_BLOCKS = 32 };

struct elf_file {
    read_at_callback *read;
    void *context;
    bool big_endian;
    u32 word;
    u32 hash[2];
    u8 block[BLOCK];
};

/* The low halves of offsets and addresses are enough. */
struct segment {
    u32 type;
    u32 flags;
    u32 offset;
    u32 address;
    u32 size; /* in memory: sstrip shortens the size in the file */
};

static u32 number_at(const u8 *bytes, u32 size, bool big_endian)
{
    u32 value = 0;
    for (u32 i = 0; i < size; i++)
        value = value << 8 | bytes[big_endian ? i : size - 1 - i];
    return value;
}

static u32 field(const struct elf_file *file, u32 at, u32 size)
{
    return number_at(file->block + at, size, file->big_endian);
}

/* What lies past the end reads as the zeroes that sstrip cut off. */
static u32 load(struct elf_file *file, u32 offset, u32 size)
{
    size = MINIMUM(size, BLOCK);
    size_t got = file->read(file->context, offset, file->block, size);
    bytes_fill(file->block + got, 0, size - got);
    return size;
}

bool identity_of_notes(struct identity *identity, const u8 *notes, size_t size, bool big_endian)
{
    for (size_t at = 0; at + 16 <= size;) {
        const u8 *note = notes + at;
        u32 name_size = number_at(note, 4, big_endian);
        u32 id_size = number_at(note + 4, 4, big_endian);
        if (name_size > size || id_size > size)
            break;
        at += 12 + (name_size + 3) / 4 * 4 + (id_size + 3) / 4 * 4;
        if (at <= size && name_size == 4 && id_size && !bytes_compare(note + 12, "GNU", 4) &&
            number_at(note + 8, 4, big_endian) == NOTE_BUILD_ID) {
            identity->kind = IDENTITY_BUILD_ID;
            identity->size = (u8)MINIMUM(id_size, IDENTITY_MOST_BYTES);
            bytes_copy(identity->bytes, note + 16, identity->size);
            return true;
        }
    }
    return false;
}

static void load_segment(struct elf_file *file, u32 offset, struct segment *segment)
{
    u32 word = file->word;
    load(file, offset, 56);
    segment->type = field(file, 0, 4);
    segment->flags = field(file, word == 8 ? 4 : 24, 4);
    segment->offset = field(file, word, word);
    segment->address = field(file, 2 * word, word);
    segment->size = field(file, 5 * word, word);
}

static u32 end_of_dynamic_strings(struct elf_file *file, const struct segment *dynamic)
{
    u32 word = file->word;
    u32 size = load(file, dynamic->offset, dynamic->size);
    u32 end = 0;
    for (u32 at = 0; at + 2 * word <= size; at += 2 * word) {
        u32 tag = field(file, at, word);
        if (!tag)
            break;
        if (tag == DYNAMIC_STRINGS || tag == DYNAMIC_STRINGS_SIZE)
            end += field(file, at + word, word);
    }
    return end;
}

static void mix(struct elf_file *file, u32 value)
{
    u32 low = (file->hash[0] ^ value) * 0x9e3779b1U;
    file->hash[0] = low ^ low >> 15;
    file->hash[1] = file->hash[1] * 0x85ebca6bU + file->hash[0];
}

/* Reads all of a small segment, but only the start and a spread of a large one: flash is slow, and
 * a change that moves any function also changes the calls to it everywhere else. */
static void hash_code(struct elf_file *file, const struct segment *code, u32 at)
{
    u32 stride = MAXIMUM(code->size / SPREAD_BLOCKS, BLOCK);
    mix(file, code->address);
    mix(file, code->size);
    for (u32 blocks = 1; at < code->size && code->size < 1U << 31; blocks++) {
        u32 size = load(file, code->offset + at, code->size - at);
        for (u32 i = 0; i < size; i++)
            mix(file, file->block[i]);
        at += blocks < LEADING_BLOCKS ? BLOCK : stride;
    }
}

void identity_of_file(struct identity *identity, enum identity_kind wanted, read_at_callback *read,
                      void *context)
{
    struct elf_file file = {.read = read, .context = context};
    *identity = (struct identity){IDENTITY_NONE, 0, {0}};
    load(&file, 0, 64);
    if (bytes_compare(file.block, "\177ELF", 4) != 0)
        return;
    file.word = file.block[4] == 2 ? 8 : 4;
    file.big_endian = file.block[5] == 2;
    u32 table = field(&file, 24 + file.word, file.word);
    u32 entry_size = field(&file, 30 + 3 * file.word, 2);
    u32 count = field(&file, 32 + 3 * file.word, 2);
    count = MINIMUM(count, MOST_SEGMENTS);

    struct segment segment;
    u32 strings_end = 0;
    for (u32 i = 0; i < count; i++) {
        load_segment(&file, table + i * entry_size, &segment);
        if (segment.type == SEGMENT_DYNAMIC)
            strings_end = end_of_dynamic_strings(&file, &segment);
        if (segment.type == SEGMENT_NOTE && wanted != IDENTITY_FINGERPRINT &&
            identity_of_notes(identity, file.block, load(&file, segment.offset, segment.size),
                              file.big_endian))
            return;
    }
    for (u32 i = 0; i < count; i++) {
        load_segment(&file, table + i * entry_size, &segment);
        if (segment.type != SEGMENT_LOAD || !(segment.flags & SEGMENT_EXECUTABLE))
            continue;
        /* Installing a file rewrites its headers and its run path, which may share the segment. */
        u32 skipped = segment.offset ? 0 : table + count * entry_size;
        if (strings_end && strings_end - segment.address <= segment.size)
            skipped = strings_end - segment.address;
        hash_code(&file, &segment, skipped);
        identity->kind = IDENTITY_FINGERPRINT;
        identity->size = sizeof file.hash;
    }
    for (u32 i = 0; i < identity->size; i++)
        identity->bytes[i] = (u8)(file.hash[i / 4] >> i % 4 * 8);
}
