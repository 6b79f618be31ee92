#include "core/stream/body_model.h"

/* A shape says which parts there are. */
enum { HAS_CHAIN = 1, WORD_SIZE_SHIFT = 1, CUT_SHIFT = 3, RAW_SIZE_SHIFT = 7 };
enum { MOST_SHAPE = ((SAMPLE_MOST_RAW_BYTES + 1) << RAW_SIZE_SHIFT) - 1 };

void body_model_reset(struct body_model *model)
{
    bytes_fill(model, 0, offsetof(struct body_model, addresses));
}

static void prepare(struct body_model *model, bool *ready, void *part, size_t size)
{
    if (*ready)
        return;
    if (!model->chains_ready && !model->stacks_ready)
        dictionary_reset(&model->addresses);
    bytes_fill(part, 0, size);
    *ready = true;
}

static void code_raw(struct coder *coder, struct body_model *model, struct body_history *history,
                     struct sample *sample, struct body_room *room)
{
    for (u32 at = 0; at < sample->raw_size; at++) {
        u32 kept = at % BODY_KEPT_RAW_BYTES;
        u8 byte = READING(coder) ? 0 : sample->raw[at];
        if (!code_bit(coder, &history->same_byte[kept], byte == history->raw[kept]))
            history->raw[kept] = (u8)code_tree(coder, model->raw_byte, 8, byte);
        if (READING(coder))
            room->raw[at] = history->raw[kept];
    }
    if (READING(coder))
        sample->raw = room->raw;
}

void code_body(struct coder *coder, struct body_model *model, struct sample *sample,
               struct body_room *room)
{
    struct body_history *history = &model->events[sample->event % BODY_EVENTS];
    u32 shape = (sample->depth ? HAS_CHAIN : 0U) | sample->user.word_size / 4U << WORD_SIZE_SHIFT |
                (u32)sample->cut << CUT_SHIFT | sample->raw_size << RAW_SIZE_SHIFT;
    if (!code_bit(coder, &model->same_shape, shape == history->shape))
        history->shape = code_bounded(coder, &model->shape, MOST_SHAPE, shape);
    shape = history->shape;
    if (READING(coder)) {
        sample->user.word_size = (u8)((shape >> WORD_SIZE_SHIFT & 3) * 4);
        sample->cut = shape >> CUT_SHIFT & 15;
        sample->raw_size = shape >> RAW_SIZE_SHIFT;
        coder->broken |= sample->user.word_size > 8 || sample->cut >= CUT_KINDS;
    }

    if (shape & HAS_CHAIN) {
        prepare(model, &model->chains_ready, &model->chains, sizeof model->chains);
        code_chain(coder, &model->chains, &model->addresses, sample,
                   READING(coder) ? room->chain : NULL);
    }
    if (sample->user.word_size) {
        prepare(model, &model->stacks_ready, &model->stacks, sizeof model->stacks);
        code_user_state(coder, &model->stacks, &model->addresses, sample,
                        READING(coder) ? &room->stack : NULL);
    }
    code_raw(coder, model, history, sample, room);
}
