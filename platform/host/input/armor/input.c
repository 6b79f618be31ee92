/* A terminal's log as an input: the streams that its armour lines spell, one after another. */
#include <string.h>

#include "platform/host/base/memory.h"
#include "platform/host/input/armor/group.h"
#include "platform/host/input/armor/scanner.h"
#include "platform/host/input/stream_input.h"

/* So that an endless input that is no log is refused. */
enum { MOST_MIB_BEFORE_ARMOR = 256 };

struct armor_input {
    struct source *source;
    void *stream;
    struct input_state *state;
    u32 captures; /* that have lines in the log */
    u32 starts;   /* that were read */
    struct armor_scanner scanner;
    struct armor_group group;
    bool at_start; /* nothing of this capture has been passed on */
    size_t taken;
    size_t ready;
    u8 bytes[2 * GROUP_MOST_BYTES + STREAM_MAGIC_SIZE + 1];
};

static bool next_packet(struct armor_input *input, struct armor_packet *packet)
{
    const u8 *text;
    size_t scanned = 0;
    for (size_t size; (size = source_peek(input->source, 1, &text));) {
        bool found = false;
        size_t used = 0;
        while (used < size && !found)
            found = armor_scan(&input->scanner, text[used++], packet);
        source_consume(input->source, used);
        if (found)
            return true;
        scanned += used;
        if (!input->group.open && scanned >> 20 >= MOST_MIB_BEFORE_ARMOR)
            break;
    }
    return false;
}

/* A log that lacks a capture's start can still be read from its next key frame. */
static void pass_on(struct armor_input *input, const u8 *bytes, size_t size)
{
    if (size && input->at_start &&
        memcmp(bytes, STREAM_MAGIC, MINIMUM(size, STREAM_MAGIC_SIZE)) != 0) {
        for (const char *magic = STREAM_MAGIC; *magic; magic++)
            input->bytes[input->ready++] = (u8)*magic;
        input->bytes[input->ready++] = STREAM_VERSION;
    }
    input->captures += size && input->at_start;
    input->at_start &= !size;
    memcpy(input->bytes + input->ready, bytes, size);
    input->ready += size;
}

/* Takes in a packet; false at the end of the log. */
static bool refill(struct armor_input *input)
{
    struct armor_packet packet;
    u8 bytes[GROUP_MOST_BYTES];
    bool found = next_packet(input, &packet);
    input->taken = input->ready = 0;
    if (!found || !armor_group_same_capture(&input->group, &packet)) {
        pass_on(input, bytes, armor_group_finish(&input->group, bytes));
        input->at_start = true;
    }
    if (found)
        pass_on(input, bytes, armor_group_add(&input->group, &packet, bytes));
    return found || input->ready;
}

static size_t read_stream(void *context, void *bytes, size_t size)
{
    struct armor_input *input = context;
    while (input->taken == input->ready)
        if (!refill(input))
            return 0;
    size = MINIMUM(size, input->ready - input->taken);
    memcpy(bytes, input->bytes + input->taken, size);
    input->taken += size;
    return size;
}

static bool recognise(const u8 *bytes, size_t size)
{
    (void)bytes, (void)size;
    return true;
}

static void *open_log(struct source *source, enum stream_detail detail, struct input_state *state)
{
    struct armor_input *input = memory_new(1, sizeof *input);
    input->source = source;
    input->state = state;
    refill(input);
    if (!input->group.open) {
        error_set(&state->error,
                  "%s is not a capture; give a file written by perflet or perf, or a terminal log "
                  "with the lines of --armor in its first %u MiB",
                  source_path(source), MOST_MIB_BEFORE_ARMOR);
        free(input);
        return NULL;
    }
    input->stream = stream_input_open(read_stream, input, source_path(source), detail, state);
    return input;
}

static bool next_record(void *reader, struct record *record)
{
    struct armor_input *input = reader;
    struct input_state *state = input->state;
    if (stream_input_next(input->stream, record)) {
        input->starts += record->kind == RECORD_MACHINE && !record->repeat;
        return true;
    }
    if (input->starts < input->captures && !*state->missing)
        text_format(state->missing, sizeof state->missing,
                    "the first lines of a capture in it are lost, and with them its samples up to "
                    "its next key frame");
    return false;
}

static void close_log(void *reader)
{
    stream_input_close(((struct armor_input *)reader)->stream);
    free(reader);
}

const struct input_format armor_format = {"armor", recognise, open_log, next_record, close_log};
