/* Writes a profile as perf.data, a file or a pipe, little-endian. The writer owns its arrays. */
#ifndef HOST_PERF_WRITER_H
#define HOST_PERF_WRITER_H

#include <stdio.h>

#include "core/cpumap.h"
#include "platform/host/input/perf/format.h"
#include "platform/host/output/bytes.h"
#include "platform/host/profile/profile.h"

typedef ARRAY(struct count_record) count_list;

/* Starts as all zeroes but for the first three members. */
struct perf_writer {
    FILE *out;
    bool is_pipe;
    const struct profile *profile;

    byte_array pending; /* records not yet written */
    size_t record_at;   /* in `pending`, of the one being built */
    /* Nothing is written before the first sample, which says whether samples have a CPU. */
    bool started;
    bool has_cpu;
    size_t events_told; /* to a pipe */
    u64 data_size;
    u64 time;
    bool has_kernel;

    struct cpumap cpus;
    bool has_threads;
    struct stat_config_record config;
    u64 rounds;
    struct round_record last_round;
    count_list counts; /* of this round so far */
    count_list last_counts;
};

/* For every record that is no sample, in order. */
void perf_write_record(struct perf_writer *writer, const struct capture *capture,
                       const struct record *record);
void perf_write_sample(struct perf_writer *writer, const struct profile_sample *sample);
/* Failed writes show in ferror(). */
void perf_write_end(struct perf_writer *writer);
void perf_writer_free(struct perf_writer *writer);
/* The kernel symbols that travelled in the capture, for perf's --kallsyms. False if none did. */
bool perf_kallsyms(const struct profile *profile, byte_array *text);

/* The rest is for the writer's parts. */

/* An event's id is its position plus one. */
static inline u64 perf_event_id(u64 position)
{
    return position + 1;
}

void perf_begin(struct perf_writer *writer, u32 type, u32 misc);
/* Pads the record to a multiple of 8 bytes. */
void perf_pad(struct perf_writer *writer);
void perf_end(struct perf_writer *writer);
void perf_flush(struct perf_writer *writer);

u64 perf_sample_type(const struct perf_writer *writer, const struct event *event);
void perf_put_attr(const struct perf_writer *writer, byte_array *bytes, const struct event *event);
/* Adds the feature's content; false if the profile does not have it. */
bool perf_put_feature(const struct perf_writer *writer, byte_array *bytes, u32 id);
void perf_write_count_record(struct perf_writer *writer, const struct record *record);
void perf_write_last_counts(struct perf_writer *writer);

#endif
