/* The model of every record but samples. A template remembers a record that may come again, such as
 * the mapping of one library: its text, its data, its fields, and which template followed it. */
#ifndef CORE_STREAM_NAME_MODEL_H
#define CORE_STREAM_NAME_MODEL_H

#include "core/record.h"
#include "core/stream/coder.h"

enum {
    NAME_TEMPLATES = 384,
    NAME_STORE_BYTES = 16384,
    NAME_MOST_STORED = 512, /* a record with more text and data than this gets no template */
    NAME_KIND_CLASSES = 8,
    NAME_BYTE_CONTEXT_BITS = 13
};

struct name_template {
    u32 identity; /* the writer's hash */
    u16 stored_at;
    u16 text_size;
    u16 data_size;
    u16 follower;
    u16 bases; /* two bits a field: which base was used */
    u8 kind;
    u8 field_count;
    u64 fields[RECORD_FIELDS];
    s32 steps[RECORD_FIELDS]; /* from the kind's record before it */
};

/* Kinds that are seldom in one capture share these. */
struct kind_class {
    u64 fields[RECORD_FIELDS];
    struct probability bases[RECORD_FIELDS][4][4];
    struct number_model distances[RECORD_FIELDS];
    struct number_model time;
    struct probability as_followed;
};

/* Everything up to and including the first template starts as zeroes. */
struct name_model {
    u64 time;
    u32 template_count;
    u32 last_template;
    u32 store_size;
    struct probability repeat;
    struct number_model template_number, kind, field_count, sizes[2];
    struct kind_class classes[NAME_KIND_CLASSES];
    struct probability bytes[1 << NAME_BYTE_CONTEXT_BITS];
    struct name_template templates[NAME_TEMPLATES + 1]; /* the first serves records with none */
    u8 store[NAME_STORE_BYTES];
};

/* Where a reader puts a record's text and data. */
struct name_room {
    char text[RECORD_MOST_TEXT];
    u8 data[RECORD_MOST_DATA];
};

void name_model_reset(struct name_model *model);
/* The record's time is in microseconds, and its text is not NULL. A writer has no room. */
void code_name(struct coder *coder, struct name_model *model, struct record *record,
               struct name_room *room);

#endif
