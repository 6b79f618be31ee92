/* Turns a stream back into records, resuming after damage. The caller owns the reader, about two
 * megabytes; a record's text and arrays live in it until the next call. */
#ifndef CORE_STREAM_READER_H
#define CORE_STREAM_READER_H

#include "core/stream/frame.h"

/* Gives at least one byte, waiting if it must, and at most `size`; 0 at the end or on an error. */
typedef size_t read_callback(void *context, void *bytes, size_t size);

/* What to decode, besides the records that are not samples. */
enum stream_detail {
    STREAM_NAMES = 0,
    STREAM_SUMMARIES = 1, /* in place of the samples */
    STREAM_HEADS = 2,     /* samples; their times are 0 without the next */
    STREAM_TIMES = 4,
    STREAM_BODIES = 8, /* chains, user state and raw data */
    STREAM_EVERYTHING = STREAM_HEADS | STREAM_TIMES | STREAM_BODIES
};

enum stream_status { STREAM_RECORD, STREAM_ENDED, STREAM_NOT_A_CAPTURE, STREAM_TOO_NEW };

struct stream_reader {
    u8 version;
    u64 damaged_bytes; /* in no whole frame */
    u32 lost_frames;   /* missing, damaged, or unreadable before the next key frame */
    u32 name_gaps;     /* times that names were lost */
    bool cut_in_frame; /* the input ends among the samples of a frame, which counts as lost */
    bool past_limits;  /* a frame that passed its checks held what no frame may */
    bool lost_names;   /* `repeat` records are given only once this is set */

    /* If the caller sets it, decoded in place of `detail` from the first sample after a key frame,
     * until another stream starts. */
    enum stream_detail less_detail;

    read_callback *read;
    void *context;
    enum stream_detail detail;
    enum stream_detail decoding;
    bool sampled_since_key;
    bool input_ended;
    bool names_in_step; /* the models have seen every frame since a key frame */
    bool samples_in_step;
    u32 id; /* 0 before the first key frame */
    u32 next_sequence;
    u64 checked_in_vain; /* bytes under CRCs that failed */
    u64 consumed;
    u32 names_left; /* in this frame */
    u32 samples_left;
    u32 names_before_sample;
    bool sample_is_next; /* once names_before_sample have been given */
    struct coder sections[SECTIONS];
    struct sample sample;
    struct stream_models models;
    struct name_room name_room;
    struct body_room body_room;
    u32 start; /* of the bytes not yet consumed */
    u32 end;
    u8 buffer[FRAME_MOST_BYTES + FRAME_MOST_BYTES / 4];
};

void stream_reader_start(struct stream_reader *reader, enum stream_detail detail,
                         read_callback *read, void *context);
enum stream_status stream_read(struct stream_reader *reader, struct record *record);

#endif
