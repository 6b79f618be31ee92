/* The stream's reader and the pipeline behind it, past the CRC: the input is taken as the sections
 * of one frame, which is then given right checks. It is also read as it is. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/common/message.h"
#include "platform/host/base/temporary.h"
#include "platform/host/commands/session.h"
#include "platform/host/histogram/call_tree.h"

enum { ID = 1 };

static u8 *put_number(u8 *at, size_t value)
{
    for (; value > 0x7f; value >>= 7)
        *at++ = (u8)(value | 0x80);
    *at++ = (u8)value;
    return at;
}

static u8 *put_checked(u8 *at, const u8 *bytes, size_t size, u32 *crc)
{
    memcpy(at, bytes, size);
    *crc = crc32_add(*crc, bytes, size);
    for (unsigned i = 0; i < FRAME_CRC_SIZE; i++)
        at[size + i] = (u8)(*crc >> 8 * i);
    return at + size + FRAME_CRC_SIZE;
}

static unsigned fields_in(const size_t *header)
{
    return header[FRAME_SAMPLES] ? FRAME_FIELDS : FRAME_SIZES + 1;
}

/* Reads the first frame's header where the input has one, so that real captures are good seeds. */
static const u8 *take_header(const u8 *at, const u8 *end, size_t header[FRAME_FIELDS])
{
    for (unsigned i = 0; i < fields_in(header); i++) {
        for (unsigned shift = 0; at < end && shift < 35; shift += 7) {
            header[i] |= (size_t)(*at & 0x7f) << shift;
            if (!(*at++ & 0x80))
                break;
        }
    }
    return at + (at < end);
}

static size_t mend_frame(const u8 *data, size_t size, u8 *frame)
{
    const size_t lead = STREAM_MAGIC_SIZE + 1 + FRAME_SYNC_SIZE;
    const u8 *end = data + size;
    size_t header[FRAME_FIELDS] = {0}, *sizes = &header[FRAME_SIZES];
    const u8 *names = take_header(data + MINIMUM(lead, size), end, header);
    sizes[0] = MINIMUM(sizes[0], (size_t)(end - names));
    const u8 *heads = names + MINIMUM(sizes[0] + FRAME_CRC_SIZE, (size_t)(end - names));
    size_t samples_size = 0;
    for (unsigned i = SECTION_HEADS; i < SECTIONS; samples_size += sizes[i++])
        sizes[i] = MINIMUM(sizes[i], (size_t)(end - heads) - samples_size);
    header[FRAME_KEY_ID] = ID;

    bytes_copy(frame, STREAM_MAGIC "\1" FRAME_SYNC, lead);
    u8 *start = frame + lead - FRAME_SYNC_SIZE, *at = frame + lead;
    for (unsigned i = 0; i < fields_in(header); i++)
        at = put_number(at, header[i]);
    *at = (u8)crc32_add(0, start, (size_t)(at - start));
    u32 crc = crc32_add(ID, start, (size_t)(++at - start));
    at = put_checked(at, names, sizes[0], &crc);
    return (size_t)(put_checked(at, heads, samples_size, &crc) - frame);
}

static void read_capture(const u8 *bytes, size_t size)
{
    struct error error;
    int fd = temporary_file(&error);
    if (fd < 0 || !write_all(fd, bytes, size) || lseek(fd, 0, SEEK_SET) ||
        dup2(fd, STDIN_FILENO) < 0)
        abort();
    close(fd);

    struct session session = {.options = {.callers = true,
                                          .symbols_first = size % 2,
                                          .untimed = size % 3 == 0,
                                          .count_only = size % 7 == 0}};
    struct tally tally = {.profile = &session.profile};
    *ARRAY_PUSH(session.paths) = "-";
    if (session_open(&session)) {
        struct call_tree tree;
        for (struct profile_sample sample; session_next(&session, &sample);)
            tally_add(&tally, &sample, weight_of(&sample));
        call_tree_build(&tree, &tally, session.symbols,
                        &(struct call_tree_options){.detail = DETAIL_FUNCTION});
        call_tree_free(&tree);
    }
    tally_free(&tally);
    session_close(&session, STATUS_OK);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
    u8 *frame = memory_new(size + 128, 1);
    read_capture(frame, mend_frame(data, size, frame));
    free(frame);
    if (size % 8 == 0)
        read_capture(data, size);
    return 0;
}
