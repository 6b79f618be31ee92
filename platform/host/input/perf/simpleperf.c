/* What Android's simpleperf and OpenHarmony's hiperf add to the format: mainly the symbols that
 * their samples hit. */
#include "platform/host/base/names.h"
#include "platform/host/input/perf/reader.h"

enum {
    KALLSYMS_RECORD = PERF_USER_SIMPLEPERF + 1,
    DSO_RECORD,
    SYMBOL_RECORD,
    SPLIT_RECORD,
    SPLIT_END_RECORD,
    EVENT_ID_RECORD,
    TRACING_DATA_RECORD = PERF_USER_SIMPLEPERF + 9
};

enum { FILE_OF_ELF = 2, FILE_OF_DEX, FILE_OF_ADDRESSES };

/* Fields of the protocol buffer that describes a file. */
enum { FIELD_PATH = 1, FIELD_TYPE, FIELD_ADDRESS, FIELD_SYMBOL, FIELD_ELF = 6, FIELD_MODULE };
enum { SYMBOL_ADDRESS = 1, SYMBOL_SIZE, SYMBOL_NAME };

struct embedded_file {
    const char *path;
    u64 type;
    u64 first_address;
    u64 first_offset;
};

struct field {
    u64 number;
    u64 value;
    struct cursor bytes;
};

const char *perf_simpleperf_meta(const struct perf_reader *reader, const char *key)
{
    struct cursor pairs = reader->features[FEATURE_SIMPLEPERF_META];
    while (pairs.left) {
        bool found = !strcmp(cursor_string(&pairs), key);
        const char *value = cursor_string(&pairs);
        if (found)
            return value;
    }
    return "";
}

static bool take_field(struct cursor *message, struct field *field)
{
    if (!message->left)
        return false;
    u64 tag = cursor_varint(message);
    field->number = tag >> 3;
    field->value = cursor_varint(message);
    field->bytes = cursor_part(message, (tag & 7) == 2 ? field->value : 0);
    message->failed |= (tag & 7) != 0 && (tag & 7) != 2;
    return !message->failed;
}

static void take_symbol_message(struct perf_reader *reader, struct cursor *message)
{
    struct embedded_symbol symbol = {.name = ""};
    for (struct field field; take_field(message, &field);) {
        if (field.number == SYMBOL_ADDRESS)
            symbol.address = field.value;
        else if (field.number == SYMBOL_SIZE)
            symbol.size = field.value;
        else if (field.number == SYMBOL_NAME)
            symbol.name = perf_text(&field.bytes, field.bytes.left);
    }
    *ARRAY_PUSH(reader->symbols) = symbol;
}

static void take_file_message(struct perf_reader *reader, struct cursor *list,
                              struct embedded_file *file)
{
    struct cursor message = cursor_part(list, cursor_u32(list));
    for (struct field field, offset; take_field(&message, &field);) {
        if (field.number == FIELD_PATH)
            file->path = perf_text(&field.bytes, field.bytes.left);
        else if (field.number == FIELD_TYPE)
            file->type = field.value;
        else if (field.number == FIELD_ADDRESS)
            file->first_address = field.value;
        else if (field.number == FIELD_SYMBOL)
            take_symbol_message(reader, &field.bytes);
        else if (field.number == FIELD_ELF || field.number == FIELD_MODULE)
            file->first_offset = take_field(&field.bytes, &offset) ? offset.value : 0;
    }
    list->failed |= message.failed;
}

static void take_file_entry(struct perf_reader *reader, struct cursor *list,
                            struct embedded_file *file)
{
    struct cursor entry = cursor_part(list, cursor_u32(list));
    file->path = cursor_string(&entry);
    file->type = cursor_u32(&entry);
    file->first_address = cursor_u64(&entry);
    for (u32 left = cursor_u32(&entry); left && !entry.failed; left--) {
        struct embedded_symbol *symbol = ARRAY_PUSH(reader->symbols);
        symbol->address = cursor_u64(&entry);
        symbol->size = cursor_u32(&entry);
        symbol->name = cursor_string(&entry);
    }
    if (entry.left >= sizeof(u64))
        file->first_offset = cursor_u64(&entry);
    list->failed |= entry.failed;
}

static void take_hiperf_entry(struct perf_reader *reader, struct cursor *list,
                              struct embedded_file *file)
{
    file->path = perf_string(list);
    cursor_u32(list); /* its type, by other numbers */
    file->first_address = cursor_u64(list);
    file->first_offset = cursor_u64(list);
    perf_string(list); /* its build-id, in hex */
    for (u32 left = cursor_u32(list); left && !list->failed; left--) {
        struct embedded_symbol *symbol = ARRAY_PUSH(reader->symbols);
        symbol->address = cursor_u64(list);
        symbol->size = cursor_u32(list);
        symbol->name = perf_string(list);
    }
}

/* A file with symbols here is never looked for, but stack copies need it for unwinding. */
static bool has_stack_copies(const struct perf_reader *reader)
{
    struct cursor command = reader->features[FEATURE_COMMAND];
    for (u32 left = command.left ? cursor_u32(&command) : 0; left && !command.failed; left--)
        if (!strcmp(perf_string(&command), "--no-unwind"))
            return true;
    return false;
}

static void read_files(struct perf_reader *reader, struct cursor list,
                       void (*take)(struct perf_reader *, struct cursor *, struct embedded_file *))
{
    bool kernel_only = has_stack_copies(reader);
    while (list.left && !list.failed) {
        struct embedded_file file = {.path = "", .first_offset = OFFSET_OF_MAPPING};
        size_t first = reader->symbols.count;
        take(reader, &list, &file);
        if (list.failed || file.type == FILE_OF_ADDRESSES || first == reader->symbols.count ||
            (kernel_only && file.type >= FILE_OF_ELF))
            continue;
        struct known_file *known = perf_known_file(reader, file.path);
        known->number = (u32)(known - reader->files.items) + 1;
        known->first_address = file.type == FILE_OF_DEX ? 0 : file.first_address;
        known->first_offset = file.type == FILE_OF_DEX ? 0 : file.first_offset;
        known->first_symbol = first;
        known->symbol_count = reader->symbols.count - first;
    }
    if (list.failed)
        perf_skipped(reader, "embedded symbols in an unknown layout");
}

void perf_read_embedded_files(struct perf_reader *reader)
{
    struct cursor hiperf = reader->features[FEATURE_HIPERF_FILES];
    if (hiperf.left)
        cursor_u32(&hiperf); /* the count */
    read_files(reader, hiperf, take_hiperf_entry);
    read_files(reader, reader->features[FEATURE_SIMPLEPERF_FILES], take_file_entry);
    read_files(reader, reader->features[FEATURE_SIMPLEPERF_FILES2], take_file_message);
}

static int by_address(const void *a, const void *b)
{
    return COMPARE(((const struct embedded_symbol *)a)->address,
                   ((const struct embedded_symbol *)b)->address);
}

/* Lines of "ADDRESS TYPE NAME [MODULE]". A function runs to the next symbol of any type. */
static void read_kallsyms(struct perf_reader *reader, struct cursor *body)
{
    struct cursor bytes = cursor_part(body, cursor_u32(body));
    char *text = memory_printf("%.*s", (int)bytes.left, (const char *)bytes.at);
    ARRAY(struct embedded_symbol) symbols = {0};
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        struct embedded_symbol symbol = {0};
        line[strcspn(line, "\t")] = 0;
        const char *after = text_number(line, 16, &symbol.address);
        if (!after || !symbol.address || strlen(after) < 4)
            continue;
        symbol.name = strchr("tTwW", after[1]) ? after + 3 : NULL;
        *ARRAY_PUSH(symbols) = symbol;
    }
    ARRAY_SORT(symbols, by_address);
    for (size_t i = 0, next = 0; i < symbols.count; i++) {
        u64 start = symbols.items[i].address;
        while (next < symbols.count && symbols.items[next].address <= start)
            next++;
        struct record record = {.kind = RECORD_SYMBOL, .text = symbols.items[i].name};
        record.as.symbol.start = start;
        record.as.symbol.size = next < symbols.count ? symbols.items[next].address - start : 1;
        if (record.text)
            order_add(reader->order, &record);
    }
    free(symbols.items);
    free(text);
}

static void read_whole(struct perf_reader *reader, u32 type, struct cursor *body)
{
    if (type == KALLSYMS_RECORD) {
        read_kallsyms(reader, body);
    } else if (type == TRACING_DATA_RECORD || type == PERF_USER_TRACING_DATA) {
        cursor_u32(body);
        perf_read_tracing_data(reader, body);
    } else if (type == EVENT_ID_RECORD) {
        for (u64 left = cursor_u64(body); left && !body->failed; left--) {
            u64 event = cursor_u64(body);
            perf_add_id(reader, cursor_u64(body), event);
        }
    } else if (type == DSO_RECORD || type == SYMBOL_RECORD) {
        perf_skipped(reader, "symbols in simpleperf's first layout");
    } else {
        perf_skipped(reader, "simpleperf's debugging records");
    }
}

void perf_read_simpleperf_record(struct perf_reader *reader, struct raw_record *raw)
{
    size_t size = reader->split.count;
    if (raw->type == SPLIT_RECORD && raw->body.left && size < FEED_MOST_BYTES) {
        reader->split.count += raw->body.left;
        ARRAY_RESERVE(reader->split, reader->split.count);
        memcpy(reader->split.items + size, raw->body.at, raw->body.left);
    } else if (raw->type == SPLIT_END_RECORD && size >= PERF_RECORD_HEADER_SIZE) {
        struct cursor joined = {reader->split.items, size, reader->big_endian, false};
        u32 type = cursor_u32(&joined);
        cursor_u32(&joined);
        read_whole(reader, type, &joined);
        raw->body.failed = joined.failed;
        reader->split.count = 0;
    } else {
        read_whole(reader, raw->type, &raw->body);
    }
}
