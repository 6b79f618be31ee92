#include "core/stream/name_model.h"

#include "core/text.h"

enum { BYTE_ORDERS = 3, BASES = 4 };

void name_model_reset(struct name_model *model)
{
    bytes_fill(model, 0, offsetof(struct name_model, templates) + sizeof *model->templates);
}

/* Each bit is coded in the context of the two bytes before it. A context that is new starts from
 * what the shorter ones have learnt. */
static void code_bytes(struct coder *coder, struct name_model *model, const u8 *bytes, u8 *room,
                       u32 size)
{
    u32 before = 0;
    for (u32 at = 0; at < size; at++) {
        u32 node = 1, hashes[BYTE_ORDERS];
        for (unsigned order = 0; order < BYTE_ORDERS; order++)
            hashes[order] =
                hash_step(hash_step(0, (before & ((1U << 8 * order) - 1)) << 2 | order), 1);
        for (unsigned bit = 8; bit--;) {
            struct probability *orders[BYTE_ORDERS];
            for (unsigned order = 0; order < BYTE_ORDERS; order++) {
                u32 hash = hashes[order] * (2 * node + 1);
                orders[order] = &model->bytes[hash >> (32 - NAME_BYTE_CONTEXT_BITS)];
                u8 owner = (u8)(hash >> 8 | 1);
                if (orders[order]->owner != owner)
                    *orders[order] =
                        order ? (struct probability){orders[order - 1]->of_zero, 2, owner}
                              : (struct probability){0, 0, owner};
            }
            bool set =
                code_bit(coder, orders[BYTE_ORDERS - 1], !READING(coder) && bytes[at] >> bit & 1);
            for (unsigned order = 0; order < BYTE_ORDERS - 1; order++)
                probability_learn(orders[order], set);
            node = node * 2 + set;
        }
        before = before << 8 | (u8)node;
        if (READING(coder))
            room[at] = (u8)node;
    }
}

/* What a writer would like the record's template to be. Which one it picks is its own affair. */
static struct name_template describe(const struct record *record)
{
    struct name_template wanted = {
        .kind = record->kind,
        .text_size = (u16)MINIMUM(text_length(record->text), RECORD_MOST_TEXT - 1),
        .data_size = (u16)record->data_size};
    unsigned keys = record->kind == RECORD_COUNT                                      ? 3
                    : record->kind == RECORD_SYSCALL || record->kind == RECORD_SWITCH ? 2
                                                                                      : 0;
    for (unsigned i = 0; i < RECORD_FIELDS; i++) {
        if (record->as.fields[i])
            wanted.field_count = (u8)(i + 1);
        if (i < keys)
            wanted.identity = hash_step(wanted.identity, (u32)record->as.fields[i]);
    }
    return wanted;
}

static bool fits(const struct name_model *model, u32 number, const struct name_template *wanted,
                 const struct record *record)
{
    const struct name_template *known = &model->templates[number];
    const u8 *stored = model->store + known->stored_at;
    return known->identity == wanted->identity && known->kind == wanted->kind &&
           known->text_size == wanted->text_size && known->data_size == wanted->data_size &&
           known->field_count >= wanted->field_count &&
           !bytes_compare(stored, record->text, known->text_size) &&
           (!known->data_size ||
            !bytes_compare(stored + known->text_size, record->data, known->data_size));
}

/* Codes a record's kind, text and data in full, and returns the template that they went into. */
static u32 code_new_template(struct coder *coder, struct name_model *model,
                             struct name_template fresh, struct record *record,
                             struct name_room *room)
{
    fresh.kind = (u8)code_bounded(coder, &model->kind, 255, fresh.kind);
    fresh.field_count =
        (u8)code_bounded(coder, &model->field_count, RECORD_FIELDS, fresh.field_count);
    fresh.text_size =
        (u16)code_bounded(coder, &model->sizes[0], RECORD_MOST_TEXT - 1, fresh.text_size);
    fresh.data_size = (u16)code_bounded(coder, &model->sizes[1], RECORD_MOST_DATA, fresh.data_size);
    code_bytes(coder, model, (const u8 *)record->text, READING(coder) ? (u8 *)room->text : NULL,
               fresh.text_size);
    code_bytes(coder, model, record->data, READING(coder) ? room->data : NULL, fresh.data_size);

    u32 size = (u32)fresh.text_size + fresh.data_size;
    u32 number = 0;
    if (size <= NAME_MOST_STORED && fresh.kind != RECORD_SYMBOL) {
        if (model->template_count == NAME_TEMPLATES || model->store_size + size > NAME_STORE_BYTES)
            model->template_count = model->store_size = 0;
        number = ++model->template_count;
        fresh.stored_at = (u16)model->store_size;
        bytes_copy(model->store + fresh.stored_at, record->text, fresh.text_size);
        if (fresh.data_size)
            bytes_copy(model->store + fresh.stored_at + fresh.text_size, record->data,
                       fresh.data_size);
        model->store_size += size;
    }
    bytes_copy(fresh.fields, model->classes[fresh.kind % NAME_KIND_CLASSES].fields,
               sizeof fresh.fields);
    model->templates[number] = fresh;
    return number;
}

static struct name_template *code_template(struct coder *coder, struct name_model *model,
                                           struct record *record, struct name_room *room)
{
    struct name_template *last = &model->templates[model->last_template];
    struct name_template wanted = {0};
    u32 expected = last->follower <= model->template_count ? last->follower : 0;
    u32 number = 0;
    if (!READING(coder)) {
        wanted = describe(record);
        number =
            expected && fits(model, expected, &wanted, record) ? expected : model->template_count;
        while (number && !fits(model, number, &wanted, record))
            number--;
    }
    if (code_bit(coder, &model->classes[last->kind % NAME_KIND_CLASSES].as_followed,
                 number == expected))
        number = expected;
    else
        number = code_bounded(coder, &model->template_number, model->template_count, number);

    if (!number) {
        number = code_new_template(coder, model, wanted, record, room);
    } else if (READING(coder)) {
        const struct name_template *known = &model->templates[number];
        bytes_copy(room->text, model->store + known->stored_at, known->text_size);
        bytes_copy(room->data, model->store + known->stored_at + known->text_size,
                   known->data_size);
    }
    last->follower = (u16)number;
    model->last_template = number;
    return &model->templates[number];
}

static void code_field(struct coder *coder, struct kind_class *class, struct name_template *known,
                       u64 *fields, unsigned at)
{
    u64 bases[BASES] = {known->fields[at], class->fields[at] + (u64)(s64)known->steps[at],
                        class->fields[at], at ? fields[at - 1] : 0};
    unsigned last = known->bases >> 2 * at & 3, base = last;
    /* Changing bases costs bits too, so another must be clearly nearer. */
    for (unsigned i = 0; !READING(coder) && i < BASES; i++)
        if (fold_sign(fields[at] - bases[i]) < (fold_sign(fields[at] - bases[base]) + 3) / 4)
            base = i;
    base = code_tree(coder, class->bases[at][last], 2, base);
    fields[at] = code_near(coder, &class->distances[at], bases[base], fields[at]);

    known->bases = (u16)(known->bases ^ (last ^ base) << 2 * at);
    known->steps[at] = (s32)(fields[at] - class->fields[at]);
    known->fields[at] = class->fields[at] = fields[at];
}

void code_name(struct coder *coder, struct name_model *model, struct record *record,
               struct name_room *room)
{
    if (READING(coder))
        *record = (struct record){.text = room->text, .data = room->data};
    struct name_template *known = code_template(coder, model, record, room);
    struct kind_class *class = &model->classes[known->kind % NAME_KIND_CLASSES];
    if (READING(coder)) {
        record->kind = known->kind;
        record->data_size = known->data_size;
        room->text[known->text_size] = '\0';
    }
    record->repeat = code_bit(coder, &model->repeat, record->repeat);
    record->time = model->time = code_near(coder, &class->time, model->time, record->time);
    for (unsigned at = 0; at < known->field_count; at++)
        code_field(coder, class, known, record->as.fields, at);
}
