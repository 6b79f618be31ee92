#include "platform/host/input/perf/zstd.h"

#include "platform/host/base/tool.h"

enum { FRAME_HEAD = 5, BLOCK_HEAD = 3, BLOCK_REPEATED = 1, CHECKSUM_SIZE = 4 };

struct zstd {
    struct tool *tool;
    payload_callback *next;
    void *context;
    struct cursor input;
    bool input_ended;
    /* perf never ends its frame, which zstd would take for damage. Following the frame and block
     * headers tells whether an end must be supplied. */
    bool in_frame;
    bool has_checksum;
    u32 to_skip;
    u32 head_size;
    u8 head[FRAME_HEAD];
};

static void follow_head(struct zstd *zstd)
{
    if (zstd->in_frame) {
        u32 block = load_u32(zstd->head, false) & 0xffffff;
        zstd->in_frame = !(block & 1);
        zstd->to_skip = (block >> 1 & 3) == BLOCK_REPEATED ? 1 : block >> 3;
        zstd->to_skip += !zstd->in_frame && zstd->has_checksum ? CHECKSUM_SIZE : 0;
    } else {
        u32 flags = zstd->head[FRAME_HEAD - 1];
        u32 single_segment = flags >> 5 & 1;
        u32 dictionary_bytes = 1U << (flags & 3) >> 1;
        u32 size_bytes = flags >> 6 ? 1U << (flags >> 6) : single_segment;
        zstd->in_frame = true;
        zstd->has_checksum = flags & 4;
        zstd->to_skip = !single_segment + dictionary_bytes + size_bytes;
    }
    zstd->head_size = 0;
}

static void follow(struct zstd *zstd, struct cursor bytes)
{
    while (bytes.left) {
        if (zstd->to_skip) {
            zstd->to_skip -= (u32)cursor_part(&bytes, MINIMUM(zstd->to_skip, bytes.left)).left;
            continue;
        }
        zstd->head[zstd->head_size++] = cursor_u8(&bytes);
        if (zstd->head_size == (zstd->in_frame ? BLOCK_HEAD : FRAME_HEAD))
            follow_head(zstd);
    }
}

static void bring_input(struct zstd *zstd)
{
    static const u8 empty_last_block[BLOCK_HEAD] = {1, 0, 0};
    if (zstd->input_ended) {
        tool_end_input(zstd->tool);
    } else if (zstd->next(zstd->context, &zstd->input)) {
        follow(zstd, zstd->input);
    } else {
        bool open = zstd->in_frame && !zstd->to_skip && !zstd->head_size;
        zstd->input = (struct cursor){empty_last_block, open ? BLOCK_HEAD : 0, false, false};
        zstd->input_ended = true;
    }
}

struct zstd *zstd_start(struct cursor first, payload_callback *next, void *context,
                        struct error *error)
{
    struct tool *tool = tool_start((const char *const[]){"zstd", "-dcq", NULL}, error);
    if (!tool)
        return NULL;
    struct zstd *zstd = memory_new(1, sizeof *zstd);
    *zstd = (struct zstd){.tool = tool, .next = next, .context = context, .input = first};
    follow(zstd, first);
    return zstd;
}

size_t zstd_read(void *context, void *bytes, size_t size)
{
    struct zstd *zstd = context;
    size_t got = 0;
    while (!got && !tool_ended(zstd->tool)) {
        if (!zstd->input.left) {
            bool ended = zstd->input_ended;
            bring_input(zstd);
            if (!zstd->input.left && !ended)
                continue;
        }
        got = tool_exchange(zstd->tool, &zstd->input.at, &zstd->input.left, bytes, size);
    }
    return got;
}

bool zstd_finish(struct zstd *zstd, struct error *error)
{
    bool whole = tool_finish(zstd->tool, error);
    free(zstd);
    return whole;
}
