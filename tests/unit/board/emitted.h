/* Keeps what the recorder's modules emit. It takes the stream writer's place in the one test
 * program that includes it, which is why it is not in the support library. */
#ifndef TESTS_EMITTED_H
#define TESTS_EMITTED_H

#include "platform/target/emit.h"

static struct {
    u32 count;
    u32 taken;
    struct kept_record {
        struct record record;
        struct sample sample;
        char text[16];
    } records[60000];
} emitted;

bool stream_write(struct stream_writer *writer, const struct record *record)
{
    (void)writer;
    if (emitted.count == LENGTH_OF(emitted.records))
        return false;
    struct kept_record *kept = &emitted.records[emitted.count++];
    kept->record = *record;
    kept->record.text =
        text_format(kept->text, sizeof kept->text, "%s", record->text ? record->text : "");
    if (record->kind == RECORD_SAMPLE) {
        kept->sample = *record->as.sample;
        kept->record.as.sample = &kept->sample;
    }
    return true;
}

static void emitted_start(void)
{
    static struct stream_writer unused;
    emitter.stream = &unused;
    emitted.count = emitted.taken = 0;
}

/* Gives `repeat` records only if asked, as a reader does only after damage. */
static bool emitted_next(struct record *record, bool repeats)
{
    while (emitted.taken < emitted.count) {
        *record = emitted.records[emitted.taken++].record;
        if (repeats || !record->repeat)
            return true;
    }
    return false;
}

#endif
