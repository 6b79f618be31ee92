#include "core/fingerprint.h"
#include "tests/support/check.h"

/* One executable segment holds it all, as on ARM and MIPS. */
enum { TABLE = 64, NOTES = 400, DYNAMIC = 500, STRINGS = 600, CODE = 700, BASE = 0x10000 };

static struct {
    u32 word;
    bool big_endian;
    u32 size;
    u32 bytes_read;
    u8 bytes[2 << 20];
} file;

static void put(u32 at, u32 size, u64 value)
{
    for (u32 i = 0; i < size; i++, value >>= 8)
        file.bytes[at + (file.big_endian ? size - 1 - i : i)] = (u8)value;
}

static void put_segment(u32 index, u32 type, u32 flags, u32 offset, u32 size)
{
    static const u8 fields[2][5] = {{24, 4, 8, 16, 20}, {4, 8, 16, 32, 40}};
    const u8 *field = fields[file.word == 8];
    u32 at = TABLE + index * (file.word == 8 ? 56 : 32);
    put(at, 4, type);
    put(at + field[0], 4, flags);
    put(at + field[1], file.word, offset);
    put(at + field[2], file.word, BASE + offset);
    put(at + field[3], file.word, size);
    put(at + field[4], file.word, size);
}

static void build(unsigned variant, u32 size)
{
    bool wide = variant & 1;
    file.word = wide ? 8 : 4;
    file.big_endian = variant & 2;
    file.size = size;
    bytes_fill(file.bytes, 0, CODE);
    for (u32 i = CODE; i < size; i++)
        file.bytes[i] = (u8)(i * i >> 3);
    bytes_copy(file.bytes, "\177ELF", 4);
    file.bytes[4] = wide ? 2 : 1;
    file.bytes[5] = file.big_endian ? 2 : 1;
    put(wide ? 32 : 28, file.word, TABLE);
    put(wide ? 54 : 42, 2, wide ? 56 : 32);
    put(wide ? 56 : 44, 2, 3);
    put_segment(0, 1, 5, 0, size);
    put_segment(1, 2, 6, DYNAMIC, 6 * file.word);
    put_segment(2, 4, 4, NOTES, 68);
    put(DYNAMIC, file.word, 5);
    put(DYNAMIC + file.word, file.word, BASE + STRINGS);
    put(DYNAMIC + 2 * file.word, file.word, 10);
    put(DYNAMIC + 3 * file.word, file.word, CODE - STRINGS);
}

static void put_note(u32 at, u32 type, const char *content, u32 size)
{
    put(at, 4, 4);
    put(at + 4, 4, size);
    put(at + 8, 4, type);
    bytes_copy(file.bytes + at + 12, "GNU", 4);
    bytes_copy(file.bytes + at + 16, content, size);
}

static size_t read_file(void *context, u64 offset, void *bytes, size_t size)
{
    (void)context;
    size = offset < file.size ? MINIMUM(size, file.size - (u32)offset) : 0;
    if (size)
        bytes_copy(bytes, file.bytes + offset, size);
    file.bytes_read += (u32)size;
    return size;
}

static struct identity identify(enum identity_kind wanted)
{
    struct identity identity;
    file.bytes_read = 0;
    identity_of_file(&identity, wanted, read_file, NULL);
    return identity;
}

static bool is_still(const struct identity *before)
{
    struct identity now = identify(IDENTITY_BUILD_ID);
    return !bytes_compare(&now, before, sizeof now);
}

static void a_build_id_is_found_after_other_notes(void)
{
    for (unsigned variant = 0; variant < 4; variant++) {
        build(variant, 5000);
        put_note(NOTES, 1, "an ABI tag, odd", 15);
        put_note(NOTES + 32, 3, "twenty bytes of hash", 20);
        struct identity identity = identify(IDENTITY_BUILD_ID);
        CHECK_EQUAL(identity.kind, IDENTITY_BUILD_ID);
        CHECK_EQUAL(identity.size, 20);
        CHECK_TEXT((char *)identity.bytes, "twenty bytes of hash");
        CHECK_EQUAL(identify(IDENTITY_FINGERPRINT).kind, IDENTITY_FINGERPRINT);
    }
}

static void installing_keeps_the_fingerprint_and_any_change_of_code_alters_it(void)
{
    for (unsigned variant = 0; variant < 4; variant++) {
        build(variant, 20000);
        bytes_fill(file.bytes + file.size - 50, 0, 50);
        struct identity built = identify(IDENTITY_BUILD_ID);
        CHECK_EQUAL(built.kind, IDENTITY_FINGERPRINT);

        put(file.word == 8 ? 40 : 32, file.word, 12345); /* where the section headers are */
        bytes_copy(file.bytes + STRINGS + 10, "XXXXXXXX", 8);
        file.size -= 50;
        put(TABLE + 4 * file.word, file.word, file.size);
        CHECK(is_still(&built));

        for (unsigned i = 0; i < 50; i++) {
            u32 at = i ? CODE + random_below(file.size - CODE) : CODE;
            u8 bit = (u8)(1 << random_below(8));
            file.bytes[at] ^= bit;
            CHECK(!is_still(&built));
            file.bytes[at] ^= bit;
        }
    }
}

static void a_large_file_is_not_read_whole_but_code_that_moves_shows(void)
{
    build(0, sizeof file.bytes);
    struct identity built = identify(IDENTITY_BUILD_ID);
    CHECK(file.bytes_read <= 400 << 10);
    u8 *moved = file.bytes + file.size / 8 * 7;
    bytes_move(moved + 4, moved, file.size / 16);
    CHECK(!is_still(&built));
}

static void other_and_damaged_files_are_harmless(void)
{
    build(0, 5000);
    file.bytes[0] = '#';
    CHECK_EQUAL(identify(IDENTITY_BUILD_ID).kind, IDENTITY_NONE);
    for (unsigned i = 0; i < 40; i++) {
        build(i, 2000);
        for (unsigned j = 0; j < 20; j++)
            file.bytes[4 + random_below(CODE)] = (u8)random_bits();
        CHECK(identify(IDENTITY_BUILD_ID).size <= IDENTITY_MOST_BYTES);
    }
}

int main(void)
{
    RUN(a_build_id_is_found_after_other_notes);
    RUN(installing_keeps_the_fingerprint_and_any_change_of_code_alters_it);
    RUN(a_large_file_is_not_read_whole_but_code_that_moves_shows);
    RUN(other_and_damaged_files_are_harmless);
    return check_status();
}
