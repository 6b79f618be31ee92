/* Mappings of processes, the kernel and modules, with their files' build-ids and symbols. */
#include "platform/host/base/names.h"
#include "platform/host/input/perf/reader.h"

enum { BUILD_ID_FIELD = 24, KSYMBOL_UNREGISTERED = 1 };

struct known_file *perf_known_file(struct perf_reader *reader, const char *path)
{
    u32 *number = table_slot(&reader->file_by_name, name_number(name_intern(path)));
    if (!*number) {
        *ARRAY_PUSH(reader->files) = (struct known_file){0};
        *number = (u32)reader->files.count;
    }
    return &reader->files.items[*number - 1];
}

static bool is_guest(u16 misc)
{
    return (misc & PERF_RECORD_MISC_CPUMODE_MASK) >= MODE_GUEST_KERNEL;
}

static bool is_kernel(u16 misc)
{
    return (misc & PERF_RECORD_MISC_CPUMODE_MASK) == MODE_KERNEL;
}

/* With vmlinux at hand, perf lists the kernel under that file's path. */
static bool names_kernel(u16 misc, const char *path)
{
    return is_kernel(misc) && path[0] != '[' && !strstr(path, ".ko") && strstr(path, "vmlinu");
}

void perf_read_build_id(struct perf_reader *reader, u16 misc, struct cursor *body)
{
    cursor_u32(body); /* the machine: host or guest */
    const u8 *id = cursor_take(body, BUILD_ID_FIELD, 1);
    const char *path = perf_text(body, body->left);
    if (!id || is_guest(misc))
        return;
    struct known_file *file =
        perf_known_file(reader, names_kernel(misc, path) ? PERF_KERNEL_NAME : path);
    u32 size = PERF_BUILD_ID_SIZE;
    if (misc & PERF_MISC_BUILD_ID_SIZE)
        size = MINIMUM(size, id[PERF_BUILD_ID_SIZE]);
    else /* a shorter one is padded with zeroes */
        while (size && !load_u32(id + size - 4, false))
            size -= 4;
    file->build_id_size = size;
    memcpy(file->build_id, id, size);
}

void perf_identify(struct perf_reader *reader, struct record *map)
{
    if (map->data_size)
        return;
    const struct known_file *file =
        perf_known_file(reader, map->as.map.kind == MAP_OF_KERNEL ? PERF_KERNEL_NAME : map->text);
    map->data = file->build_id;
    map->data_size = file->build_id_size;
    map->as.map.identity = map->data_size ? IDENTITY_BUILD_ID : IDENTITY_NONE;
}

/* A file's symbols follow its first mapping, which some of them are relative to. */
static void add_symbols(struct perf_reader *reader, struct known_file *file,
                        const struct map_record *map)
{
    bool in_kernel = map->kind != MAP_OF_PROCESS;
    u64 offset = file->first_offset;
    if (offset == OFFSET_OF_MAPPING)
        offset = in_kernel ? 0 : map->offset;
    for (size_t i = 0; i < file->symbol_count; i++) {
        const struct embedded_symbol *symbol = &reader->symbols.items[file->first_symbol + i];
        struct record record = {.kind = RECORD_SYMBOL, .text = symbol->name};
        u64 start = symbol->address - file->first_address + offset;
        if (in_kernel) /* those that came from kallsyms are already addresses */
            start = symbol->address >= map->start ? symbol->address : start + map->start;
        record.as.symbol = (struct symbol_record){map->file, start, symbol->size};
        order_add(reader->order, &record);
    }
    file->symbols_sent = true;
}

/* The kernel's name ends in a symbol, whose address is the offset. */
static const char *kernel_reference(const char *name)
{
    const char *last = strrchr(name, '_');
    if (text_after(name, PERF_KERNEL_NAME))
        return text_after(name, PERF_KERNEL_NAME);
    return last && (!strcmp(last, "_text") || !strcmp(last, "_stext")) ? last : NULL;
}

/* False for what is neither the kernel nor a module, such as an entry trampoline. */
static bool place_in_kernel(struct record *record)
{
    struct map_record *map = &record->as.map;
    const char *reference = kernel_reference(record->text);
    u64 end = map->start + MINIMUM(map->size, ~map->start);
    map->pid = 0;
    map->kind = reference ? MAP_OF_KERNEL : MAP_OF_MODULE;
    if (reference) {
        record->text = reference;
        map->start = map->offset ? map->offset : map->start;
        map->size = end > map->start ? end - map->start : 0;
    }
    map->offset = 0;
    /* hiperf adds a second kernel mapping that starts at the last address. */
    return reference ? map->start != ~0ULL : record->text[0] == '/' || record->text[0] == '[';
}

/* Returns whether it may hold code. */
static bool take_file_details(struct raw_record *raw, struct record *record)
{
    const u8 *identity = cursor_take(&raw->body, BUILD_ID_FIELD, 1);
    u32 protection = cursor_u32(&raw->body);
    cursor_u32(&raw->body);
    if (identity && identity[0] && raw->misc & PERF_RECORD_MISC_MMAP_BUILD_ID) {
        record->as.map.identity = IDENTITY_BUILD_ID;
        record->data = identity + 4;
        record->data_size = MINIMUM(identity[0], PERF_BUILD_ID_SIZE);
    }
    return !protection || protection & PERF_PROT_EXEC;
}

void perf_read_mapping(struct perf_reader *reader, struct raw_record *raw, u64 time)
{
    struct record record = {.kind = RECORD_MAP, .time = time};
    struct map_record *map = &record.as.map;
    map->pid = cursor_u32(&raw->body);
    cursor_u32(&raw->body);
    map->start = cursor_u64(&raw->body);
    map->size = cursor_u64(&raw->body);
    map->offset = cursor_u64(&raw->body);
    bool code = raw->type == PERF_RECORD_MMAP || take_file_details(raw, &record);
    record.text = cursor_string(&raw->body);
    if (is_guest(raw->misc))
        perf_skipped(reader, "a guest's mappings");
    if (raw->body.failed || !code || raw->misc & PERF_RECORD_MISC_MMAP_DATA ||
        is_guest(raw->misc) || (is_kernel(raw->misc) && !place_in_kernel(&record)))
        return;
    reader->wide_addresses |= map->start >> 32 != 0;
    struct known_file *file =
        perf_known_file(reader, map->kind == MAP_OF_KERNEL ? PERF_KERNEL_NAME : record.text);
    map->file = map->kind == MAP_OF_PROCESS ? file->number : 0;
    order_add(reader->order, &record);
    if (!file->symbols_sent)
        add_symbols(reader, file, map);
}

/* Code that the kernel made at run time, such as a BPF program: a module of one function. */
void perf_read_kernel_symbol(struct perf_reader *reader, struct cursor *body, u64 time)
{
    u64 start = cursor_u64(body);
    u64 size = cursor_u32(body);
    cursor_u16(body);
    u16 flags = cursor_u16(body);
    struct record record = {.kind = RECORD_MAP, .time = time, .text = cursor_string(body)};
    if (body->failed || flags & KSYMBOL_UNREGISTERED)
        return;
    record.as.map = (struct map_record){.start = start, .size = size, .kind = MAP_OF_MODULE};
    order_add(reader->order, &record);
    record = (struct record){.kind = RECORD_SYMBOL, .time = time, .text = record.text};
    record.as.symbol = (struct symbol_record){0, start, size};
    order_add(reader->order, &record);
}
