#include "platform/host/unwind/cfi_table.h"

#include "platform/host/base/search.h"

enum encoding {
    ENCODED_WORD,
    ENCODED_VARINT,
    ENCODED_U16,
    ENCODED_U32,
    ENCODED_U64,
    ENCODED_SIGNED_VARINT = 9,
    ENCODED_S16,
    ENCODED_S32,
    ENCODED_S64,
    ENCODED_FROM_PC = 0x10,
    ENCODED_FROM_DATA = 0x30
};

enum { SEARCH_ENTRY_SIZE = 8, MOST_COMMON_BYTES = 1024 };

s64 cfi_signed(struct cursor *cursor)
{
    size_t left = cursor->left;
    u64 value = cursor_varint(cursor), bits = (left - cursor->left) * 7;
    u64 sign = bits && bits < 64 ? 1ULL << (bits - 1) : 0;
    return (s64)((value ^ sign) - sign);
}

static u64 read_number(const struct elf *elf, struct cursor *cursor, unsigned encoding)
{
    switch (encoding & 15) {
    case ENCODED_WORD:
        return elf->word_size == 8 ? cursor_u64(cursor) : cursor_u32(cursor);
    case ENCODED_VARINT:
        return cursor_varint(cursor);
    case ENCODED_U16:
        return cursor_u16(cursor);
    case ENCODED_U32:
        return cursor_u32(cursor);
    case ENCODED_U64:
    case ENCODED_S64:
        return cursor_u64(cursor);
    case ENCODED_SIGNED_VARINT:
        return (u64)cfi_signed(cursor);
    case ENCODED_S16:
        return (u64)(s16)cursor_u16(cursor);
    case ENCODED_S32:
        return (u64)(s32)cursor_u32(cursor);
    default:
        cursor->failed = true;
        return 0;
    }
}

static u64 read_address(const struct elf *elf, struct elf_range range, struct cursor *cursor,
                        unsigned encoding)
{
    u64 here = range.address + (u64)(cursor->at - range.bytes);
    u64 value = read_number(elf, cursor, encoding);
    if ((encoding & 0xf0) == ENCODED_FROM_PC)
        value += here;
    else if (encoding & 0xf0)
        cursor->failed = true;
    return elf->word_size == 8 ? value : (u32)value;
}

u64 cfi_encoded(const struct cfi_table *table, struct cursor *cursor, unsigned encoding)
{
    return read_address(table->elf, table->frames, cursor, encoding);
}

/* The search table is in the one encoding that linkers write. */
static void open_header(struct cfi_table *table)
{
    struct elf_range header = elf_segment(table->elf, SEGMENT_EH_FRAME);
    struct cursor cursor = {header.bytes, header.size, table->elf->big_endian, false};
    const u8 *encodings = header.size ? cursor_take(&cursor, 4, 1) : NULL;
    if (!encodings || encodings[0] != 1)
        return;
    u64 frames = read_address(table->elf, header, &cursor, encodings[1]);
    if (!table->frames.size && !cursor.failed)
        table->frames = elf_loaded_at(table->elf, frames);
    if (encodings[3] != (ENCODED_FROM_DATA | ENCODED_S32))
        return;
    table->search_count = (size_t)read_number(table->elf, &cursor, encodings[2]);
    table->search = cursor_take(&cursor, table->search_count, SEARCH_ENTRY_SIZE);
    table->header = header;
    table->damaged = cursor.failed;
}

void cfi_table_open(struct cfi_table *table, const struct elf *elf, struct elf_range frames,
                    bool debug, u64 address_mask)
{
    *table = (struct cfi_table){
        .elf = elf, .debug = debug, .address_mask = address_mask, .frames = frames};
    if (!debug)
        open_header(table);
}

void cfi_table_close(struct cfi_table *table)
{
    free(table->index.items);
}

/* An entry of either kind. */
struct item {
    struct cursor body;
    bool common;
    u64 common_offset; /* of a frame description's common entry */
    size_t next_offset;
    bool end; /* a length of zero */
};

static struct item read_item(const struct cfi_table *table, u64 offset)
{
    if (offset >= table->frames.size)
        return (struct item){.body.failed = true};
    struct cursor rest = {table->frames.bytes + offset, table->frames.size - (size_t)offset,
                          table->elf->big_endian, false};
    u64 length = cursor_u32(&rest);
    bool wide = length == 0xffffffff;
    length = wide ? cursor_u64(&rest) : length;
    size_t body_offset = table->frames.size - rest.left;
    struct item item = {.body = cursor_part(&rest, length), .end = !length};
    item.next_offset = table->frames.size - rest.left;
    u64 id = wide && table->debug ? cursor_u64(&item.body) : cursor_u32(&item.body);
    item.common = id == (!table->debug ? 0 : wide ? ~0ULL : 0xffffffff);
    item.common_offset = table->debug ? id : body_offset - id;
    return item;
}

/* Letters that are not known carry no data that matters, since the known ones come first. */
static void read_augmentation(const struct cfi_table *table, const char *letters,
                              struct cursor *body, struct cfi_entry *entry)
{
    struct cursor data = cursor_part(body, cursor_varint(body));
    for (; *letters; letters++) {
        if (*letters == 'R')
            entry->encoding = cursor_u8(&data);
        else if (*letters == 'L')
            cursor_u8(&data);
        else if (*letters == 'P')
            read_number(table->elf, &data, cursor_u8(&data));
        else if (*letters == 'S')
            entry->signal = true;
    }
    body->failed |= data.failed;
}

static bool read_entry(const struct cfi_table *table, struct item item, struct cfi_entry *entry)
{
    struct item common = read_item(table, item.common_offset);
    struct cursor *body = &common.body;
    if (item.common || item.body.failed || !common.common || body->failed ||
        body->left > MOST_COMMON_BYTES)
        return false;
    u8 version = cursor_u8(body);
    const char *letters = cursor_string(body);
    if (version == 4)
        cursor_take(body, 2, 1); /* the sizes of an address and a segment */
    *entry = (struct cfi_entry){.code_factor = cursor_varint(body)};
    entry->data_factor = cfi_signed(body);
    entry->return_column = version == 1 ? cursor_u8(body) : cursor_varint(body);
    if (*letters == 'z')
        read_augmentation(table, letters + 1, body, entry);
    entry->start = cfi_encoded(table, &item.body, entry->encoding) & table->address_mask;
    entry->size = read_number(table->elf, &item.body, entry->encoding);
    if (*letters == 'z')
        cursor_part(&item.body, cursor_varint(&item.body));
    entry->common_program = *body;
    entry->program = item.body;
    return !body->failed && !item.body.failed && (!*letters || *letters == 'z');
}

static int compare_starts(const void *a, const void *b)
{
    return COMPARE(((const struct cfi_start *)a)->address, ((const struct cfi_start *)b)->address);
}

static void build_index(struct cfi_table *table)
{
    table->indexed = true;
    for (size_t offset = 0; offset < table->frames.size;) {
        struct item item = read_item(table, offset);
        struct cfi_entry entry;
        if (item.end && !table->debug)
            break;
        bool described = !item.end && !item.common;
        if (described && !read_entry(table, item, &entry))
            table->damaged = true;
        else if (described && entry.start && entry.size) /* a linker zeroes what it discards */
            *ARRAY_PUSH(table->index) = (struct cfi_start){entry.start, offset};
        offset = item.next_offset;
    }
    ARRAY_SORT(table->index, compare_starts);
}

static struct cfi_start start_at(const struct cfi_table *table, size_t position)
{
    if (!table->search)
        return table->index.items[position];
    const u8 *pair = table->search + position * SEARCH_ENTRY_SIZE;
    u64 start = (u64)(s32)load_u32(pair, table->elf->big_endian);
    u64 entry = (u64)(s32)load_u32(pair + 4, table->elf->big_endian);
    return (struct cfi_start){(table->header.address + start) & table->address_mask,
                              (size_t)(table->header.address + entry - table->frames.address)};
}

static u64 address_at(const void *table, size_t position)
{
    return start_at(table, position).address;
}

bool cfi_table_find(struct cfi_table *table, u64 address, struct cfi_entry *entry)
{
    if (!table->search && !table->indexed)
        build_index(table);
    size_t count = table->search ? table->search_count : table->index.count;
    size_t begun = search_count_up_to(table, count, address_at, address);
    if (!begun)
        return false;
    if (read_entry(table, read_item(table, start_at(table, begun - 1).offset), entry))
        return address - entry->start < entry->size;
    table->damaged = true;
    return false;
}
