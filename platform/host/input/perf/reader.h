/* The state that the parts of the perf.data reader share. Each part turns raw records or features
 * into our records and adds them to `order`, from which reader.c hands them on. The reader owns
 * everything here; strings are interned. */
#ifndef HOST_PERF_READER_H
#define HOST_PERF_READER_H

#include "core/cpumap.h"
#include "platform/host/base/table.h"
#include "platform/host/input/input.h"
#include "platform/host/input/perf/feed.h"
#include "platform/host/input/perf/format.h"
#include "platform/host/input/perf/order.h"

struct perf_event {
    struct perf_event_attr attr;
    const char *name; /* NULL until something names it */
    const char *unit;
    double scale;
    u32 leader;
    u64 summed_samples;
    ARRAY(s16) own_cpus; /* if it counts on only some of the cpu map */
};

/* What is known of a path, apart from its mappings. */
struct known_file {
    u32 number; /* for map and symbol records; 0 if it has no symbols here */
    u32 build_id_size;
    u8 build_id[PERF_BUILD_ID_SIZE];
    bool symbols_sent;
    /* Its symbols are relative to `first_address`, which lies at `first_offset`. */
    u64 first_address;
    u64 first_offset;
    size_t first_symbol;
    size_t symbol_count;
};

/* As `first_offset`: the start of the file's mapping. */
#define OFFSET_OF_MAPPING (~0ULL)

struct embedded_symbol {
    u64 address;
    u64 size;
    const char *name;
};

struct trace_format {
    u64 id;
    const char *name;
    const char *text;
};

struct perf_reader {
    struct input_state *state;
    enum stream_detail detail;
    struct order *order;
    bool big_endian;
    bool is_pipe;
    bool is_folder; /* more records are in the files data.N beside it */
    bool described;
    bool ended;
    bool end_given;
    bool has_counts;
    u64 last_time; /* of the records handed on */

    /* Where records come from: records.c. */
    struct source *source;
    struct file_range range;
    u32 next_part; /* of a folder: the N of the next data.N */
    int part_fd;
    struct feed stored;
    struct feed expanded;
    struct zstd *zstd;
    u64 ring_size;
    u64 blocks_in_round;
    u64 most_blocks_in_round;
    u64 round_offset;
    u64 malformed;

    ARRAY(struct perf_event) events;
    struct table event_by_id;
    struct cursor features[FEATURE_LIMIT]; /* copies; `at` is NULL for those that are absent */
    ARRAY(struct trace_format) trace_formats;
    struct machine_record machine;
    const char *arch; /* these two are NULL until their features are read */
    const char *version;
    u32 cpu_count;

    ARRAY(struct known_file) files;
    struct table file_by_name;
    ARRAY(struct embedded_symbol) symbols;
    ARRAY(u8) split; /* the pieces so far of a long simpleperf record */
    bool wide_addresses;
    struct table named_threads;
    u64 lost_in_rings;
    u64 lost_by_counters;

    struct cpumap cpus;
    bool cpus_by_position;
    const char *map_fault; /* why a map could not be read */
    u64 aggregation;       /* by the writer's numbers */
    u64 interval_ms;

    /* For samples.c. */
    u64 summed_samples;
    u64 earliest_summed;
    u64 latest_summed;
    ARRAY(u64) readings;
    struct table reading_by_counter;
    u64 chain[SAMPLE_MOST_FRAMES];
    u64 registers[SAMPLE_MOST_REGISTERS];
    u64 words[SAMPLE_MOST_STACK_WORDS];
    u16 slots[SAMPLE_MOST_STACK_WORDS]; /* every word is kept, so these only count up */
    u32 numbered_slots;
};

/* What ends a kernel record other than a sample. */
struct sample_id {
    const struct perf_event *event;
    u64 time;
    u32 tid;
    u32 cpu;
};

/* notes.c */
void perf_fail(struct perf_reader *reader, const char *format, ...) PRINTF_LIKE(2);
/* Only the first is kept. */
void perf_missing(struct perf_reader *reader, const char *format, ...) PRINTF_LIKE(2);
void perf_skipped(struct perf_reader *reader, const char *content);

/* header.c: reads up to the records, and in a file also what follows them. */
void perf_read_header(struct perf_reader *reader);

/* records.c: handles one raw record; false at the end. */
bool perf_read_record(struct perf_reader *reader);
void perf_close_records(struct perf_reader *reader);

/* events.c */
void perf_add_event(struct perf_reader *reader, struct cursor attr, struct cursor ids);
void perf_add_id(struct perf_reader *reader, u64 id, u64 event);
/* NULL if the id is unknown. */
struct perf_event *perf_event_of(const struct perf_reader *reader, u64 id);
void perf_name_event_type(struct perf_reader *reader, struct cursor *entry);
void perf_update_event(struct perf_reader *reader, struct cursor *body);
void perf_describe_event(struct perf_reader *reader, u32 index);

/* features.c */
bool perf_feature_is_used(u64 id);
void perf_keep_feature(struct perf_reader *reader, u64 id, struct cursor content);
/* Ends the description, unless it has ended. */
void perf_describe(struct perf_reader *reader);
/* Text in a field of `size` bytes, up to any NUL. */
const char *perf_text(struct cursor *cursor, u64 size);
/* Text that its size leads. */
const char *perf_string(struct cursor *cursor);

/* tracing.c */
void perf_read_tracing_data(struct perf_reader *reader, struct cursor *data);

/* samples.c */
void perf_read_sample(struct perf_reader *reader, struct raw_record *raw);
/* At the end: stands in for the samples, if only summaries were asked for. */
void perf_add_summaries(struct perf_reader *reader);
struct sample_id perf_read_sample_id(const struct perf_reader *reader, const struct cursor *body);

/* tasks.c: the kernel's other records. */
void perf_read_task_record(struct perf_reader *reader, struct raw_record *raw);

/* mappings.c */
void perf_read_mapping(struct perf_reader *reader, struct raw_record *raw, u64 time);
void perf_read_kernel_symbol(struct perf_reader *reader, struct cursor *body, u64 time);
void perf_read_build_id(struct perf_reader *reader, u16 misc, struct cursor *body);
/* Valid until the next call. */
struct known_file *perf_known_file(struct perf_reader *reader, const char *path);
/* Gives a map record the build-id that was listed for its file. */
void perf_identify(struct perf_reader *reader, struct record *map);

/* counts.c */
void perf_read_count_record(struct perf_reader *reader, struct raw_record *raw);
void perf_describe_counts(struct perf_reader *reader);
/* False if it is malformed or out of range. */
bool perf_read_cpu_map(struct cursor *body, struct cpumap *map);

/* simpleperf.c, which knows hiperf's symbols too. */
void perf_read_embedded_files(struct perf_reader *reader);
void perf_read_simpleperf_record(struct perf_reader *reader, struct raw_record *raw);
/* The value of a key in simpleperf's meta information; "" if there is none. */
const char *perf_simpleperf_meta(const struct perf_reader *reader, const char *key);

#endif
