#include "platform/target/record/emit.h"

struct emitter emitter;

void emit(struct record *record)
{
    record->time = emitter.time;
    stream_write(emitter.stream, record);
}

void emit_numbers(enum record_kind kind, u32 first, u32 second, u32 third)
{
    emit(&(struct record){.kind = (u8)kind, .as.fields = {first, second, third}});
}

void emit_map(const struct map_record *map, const char *path, const struct identity *identity,
              enum told told)
{
    struct record record = {.kind = RECORD_MAP,
                            .repeat = told == TOLD_BEFORE_KEY,
                            .text = path,
                            .data = identity->bytes,
                            .data_size = identity->size};
    record.as.map = *map;
    record.as.map.identity = identity->kind;
    emit(&record);
}

u8 told_after_restart(u8 told, bool new_piece)
{
    return new_piece || told == UNTOLD ? UNTOLD : TOLD_BEFORE_KEY;
}
