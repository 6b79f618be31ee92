/* Where a capture goes: a file, a series of pieces, a pipe or a serial console. Neither a slow link
 * nor slow flash holds the caller up. The caller owns the output, which is large and must start as
 * zeroes, so it belongs in static storage.
 *
 *     options_parse       with the output as the settings of both option groups
 *     output_open         before the workload is forked
 *     emit                from here on
 *     output_start        once the workload has started; until then, just return to give up
 *     output_flush        at least once a second while recording, or after each interval
 *     output_close */
#ifndef TARGET_OUTPUT_H
#define TARGET_OUTPUT_H

#include <poll.h>

#include "core/armor.h"
#include "core/stream/writer.h"
#include "platform/common/options.h"
#include "platform/target/output/disk.h"

enum { OUTPUT_QUEUE_SIZE = 160 * 1024 };

struct output {
    /* Settings. After output_open, `path` is never NULL. */
    const char *path;
    bool armor;
    bool in_pieces;
    u32 most_pieces;
    u64 switch_bytes;
    u64 switch_ns;

    /* The disk is nearly full or a write failed: stop recording, but write the closing records, let
     * the workload finish and call output_close, which says why. */
    bool must_stop;
    /* The link is behind: leave samples out, and later write their count as LOST_ON_LINK. */
    bool congested;
    /* Poll this along with the rings, and call output_send when it is ready. Its descriptor is -1
     * unless bytes are waiting. */
    struct pollfd waiting;
    /* For the description. */
    u32 described_keys; /* stream.keys when it was last emitted; 0 in a new piece */
    u32 recording;
    u32 piece;
    u64 bytes; /* of the stream, in all pieces */

    /* The rest is private, but for `stream`. */
    int fd;
    bool started;
    bool broken;
    bool is_file;
    bool is_plain;   /* and named as such, not by a symlink or as standard output */
    u32 file_number; /* of the piece */
    u32 sent;        /* the queue's bytes from here... */
    u32 queued;      /* ...to here are waiting */
    u64 piece_began;
    struct disk disk;
    struct armor_writer lines;
    struct error error;
    struct stream_writer stream;
    u8 queue[OUTPUT_QUEUE_SIZE];
};

/* -o and --armor. A command with an -o of its own sets `path` and `armor` itself. */
extern const struct option_group output_options;
/* --switch-output and --switch-max-files. */
extern const struct option_group output_piece_options;

/* Checks that the destination can be written, and leaves an earlier capture as it is. If a binary
 * stream goes to standard output, that descriptor becomes standard error, for the workload too. */
bool output_open(struct output *output, struct error *error);
/* Replaces the earlier capture. A failure sets `must_stop`. */
void output_start(struct output *output);
/* Sends the pending records as a frame, and has a file synced in the background when that is due.
 * Writes nothing if nothing is pending. */
void output_flush(struct output *output);
void output_send(struct output *output);

/* Cheap: ask after each pass over the rings (SIGUSR2 interrupts poll). If so, write what ends a
 * capture (kernel symbols), call output_next_piece, and write the description and the
 * names in use again. */
bool output_piece_due(struct output *output);
void output_next_piece(struct output *output);

/* Ends the stream, and waits for a slow link. False if the capture failed or was stopped early;
 * what was written is kept. */
bool output_close(struct output *output, struct error *error);

#endif
