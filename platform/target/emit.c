#include "platform/target/emit.h"

struct emitter emitter;

void emit(enum record_kind kind, const char *text, enum told told)
{
    struct record *draft = &emitter.draft;
    draft->kind = (u8)kind;
    draft->text = text;
    draft->repeat = told == TOLD_BEFORE_KEY;
    if (emitter.stream)
        stream_write(emitter.stream, draft);
    draft->data_size = 0;
    bytes_fill(&draft->as, 0, sizeof draft->as);
}

void emit_fields(u32 first, u32 second, u32 third)
{
    emitter.draft.as.fields[0] = first;
    emitter.draft.as.fields[1] = second;
    emitter.draft.as.fields[2] = third;
}

void emit_numbers(enum record_kind kind, u32 first, u32 second, u32 third)
{
    emit_fields(first, second, third);
    emit(kind, NULL, UNTOLD);
}

void emit_sample(const struct sample *sample)
{
    emitter.draft.as.sample = sample;
    emit(RECORD_SAMPLE, NULL, UNTOLD);
}

void emit_map(const char *path, const struct identity *identity, enum told told)
{
    emitter.draft.as.map.identity = identity->kind;
    emitter.draft.data = identity->bytes;
    emitter.draft.data_size = identity->size;
    emit(RECORD_MAP, path, told);
}

u8 told_after_restart(u8 told, bool new_piece)
{
    return new_piece || told == UNTOLD ? UNTOLD : TOLD_BEFORE_KEY;
}
