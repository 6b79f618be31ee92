/* perf_data WORD...: writes a perf.data to standard output, in forms that the perf at hand cannot.
 * It shares no code with perflet's reader and writer.
 *
 * Sample i of `samples=N` is at 1 s + i us on CPU i % 2, of "instructions" if i % 3 is 0 and else
 * of "cycles", with period i + 1, at 0x401000 + i % 16 and called from 0x402000. Process 100 is
 * "first" until it executes "second" just before sample N / 2. Each CPU's records come in bursts.
 *
 * With `cpus=KIND` it holds counts instead: 1000 * (CPU + 1) cycles and twice as many instructions
 * on each of CPUs 1 to 4, two to a socket. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned long long number;

enum { HEADER = 104, EVENTS = 2, FIRST_ID = 70, BURST = 50, CPUS = 5 };
enum { BASIC_FIELDS = 0x101a7, OTHER_FIELDS = 0xfe48, STACK_BYTES = 64 };

static char **words;
static unsigned char *bytes;
static size_t size;
static size_t record_at;
static int big;

/* What follows NAME or NAME=, if it was given. */
static const char *word(const char *name)
{
    size_t length = strlen(name);
    for (char **at = words; *at; at++)
        if (!strncmp(*at, name, length) && (!(*at)[length] || (*at)[length] == '='))
            return *at + length + !!(*at)[length];
    return NULL;
}

static size_t setting(const char *name, size_t otherwise)
{
    return word(name) ? strtoul(word(name), NULL, 0) : otherwise;
}

static void store(size_t at, number value, size_t width)
{
    for (size_t i = 0; i < width; i++)
        bytes[at + (big ? width - 1 - i : i)] = (unsigned char)(value >> 8 * i);
}

static void put(number value, size_t width)
{
    store(size, value, width);
    size += width;
}

static void put_text(const char *text, size_t width)
{
    memset(bytes + size, 0, width);
    memcpy(bytes + size, text, strlen(text) + 1);
    size += width;
}

static void put_string(const char *text)
{
    put(64, 4);
    put_text(text, 64);
}

static void begin(number type, number misc)
{
    record_at = size;
    put(type, 4);
    put(misc, 2);
    put(0, 2);
}

static void end(void)
{
    store(record_at + 6, size - record_at, 2);
}

static void put_attr(size_t event)
{
    size_t attr_size = setting("attr", 112);
    size_t start = size;
    put(0, 4);
    put(attr_size, 4);
    put(event, 8);
    put(1, 8);
    put(word("cpus") ? 0x10000 : BASIC_FIELDS | (word("fields") ? OTHER_FIELDS : 0), 8);
    put(0, 8);
    put_text("", attr_size - 40);
    bytes[start + 40] = big ? 0x04 : 0x20;                    /* exclude_kernel */
    bytes[start + 42] = word("cpus") ? 0 : big ? 0x20 : 0x04; /* sample_id_all */
    if (word("fields")) {
        store(start + 72, word("counters") ? 0xa0008 : 0x20008, 8); /* branches, with an index */
        store(start + 80, 0x1c0, 8);                                /* fp, sp and pc */
    }
}

static void end_with_id(number time)
{
    put(100, 4);
    put(100, 4);
    put(time, 8);
    for (int i = 0; word("fields") && i < 2; i++)
        put(FIRST_ID, 8);
    put(0, 8);
    put(FIRST_ID, 8);
    end();
}

static void put_exec(const char *path, number time)
{
    begin(3, 0x2000);
    put(100, 4);
    put(100, 4);
    put_text(strrchr(path, '/') + 1, 8);
    end_with_id(time);
    begin(1, 2);
    put(100, 4);
    put(100, 4);
    put(0x400000, 8);
    put(0x10000, 8);
    put(0, 8);
    put_text(path, 24);
    end_with_id(time);
}

/* Raw data, two branches, three registers, a stack of which half is valid, a weight, a source. */
static void put_other_fields(void)
{
    size_t width = word("narrow") ? 4 : 8;
    put(12, 4);
    put_text("raw", 12);
    put(2, 8);
    for (int i = 0; i < 7 + (word("counters") ? 2 : 0); i++)
        put(0xbbbb, 8);
    put(width / 4, 8);
    for (number i = 0; i < 3; i++)
        put(0x7000 + i, 8);
    put(STACK_BYTES, 8);
    for (size_t i = 0; i < STACK_BYTES / width; i++)
        put(i % 2 ? 0x5000 + i : 0, width);
    put(STACK_BYTES / 2, 8);
    put(0xeeee, 8);
    put(0xdddd, 8);
}

static void put_sample(size_t i)
{
    number id = FIRST_ID + (i % 3 == 0);
    begin(9, 2);
    put(id, 8);
    put(0x401000 + i % 16, 8);
    put(100, 4);
    put(100, 4);
    put(1000000000 + 1000ULL * i, 8);
    for (int field = 0; word("fields") && field < 3; field++)
        put(field ? id : 0xaaaa, 8); /* address, id and stream */
    put(i % 2, 4);
    put(0, 4);
    put(i + 1, 8);
    put(3, 8);
    put(-512ULL, 8);
    put(0x401000 + i % 16, 8);
    put(0x402000, 8);
    if (word("fields"))
        put_other_fields();
    end();
}

static void put_burst(size_t from, size_t to, size_t cpu, size_t count)
{
    for (size_t i = from + cpu; i < to && i < count; i += 2) {
        if (i == count / 2)
            put_exec("/no/such/second", 1000000000 + 1000ULL * i - 1);
        put_sample(i);
    }
}

/* Turns what was written from `start` into a zstd frame of stored blocks, never ended as perf's is
 * not, and cuts that into records with no regard for the blocks or for the records inside. */
static void compress_from(size_t start)
{
    static int started;
    size_t length = size - start;
    unsigned char *frame = malloc(2 * length + 16);
    size_t used = started++ ? 0 : 6;
    memcpy(frame, (unsigned char[]){0x28, 0xb5, 0x2f, 0xfd, 0, 0x38}, used);
    for (size_t at = 0, part; at < length; at += part, used += part) {
        part = length - at < 501 ? length - at : 501;
        for (size_t i = 0; i < 3; i++)
            frame[used++] = (unsigned char)(part << 3 >> 8 * i);
        memcpy(frame + used, bytes + start + at, part);
    }
    size = start;
    for (size_t at = 0, part; at < used; at += part) {
        part = used - at < 1203 ? used - at : 1203;
        begin(setting("zstd", 0), 0);
        if (setting("zstd", 0) == 83)
            put(part, 8);
        memcpy(bytes + size, frame + at, part);
        size += part;
        while (setting("zstd", 0) == 83 && (size - record_at) % 8)
            put(0, 1);
        end();
    }
    free(frame);
}

/* CPU 0 lags by one burst, which is as much disorder as round marks allow. */
static void put_samples(void)
{
    size_t count = setting("samples", 200);
    size_t burst = setting("burst", BURST) * 2;
    put_exec("/no/such/first", 0);
    for (size_t from = 0; from < count + burst; from += burst) {
        size_t start = size;
        put_burst(from, from + burst, 1, count);
        if (from)
            put_burst(from - burst, from, 0, count);
        if (word("zstd"))
            compress_from(start);
        if (!word("unmarked")) {
            begin(68, 0);
            end();
        }
    }
}

static void put_cpu_map(const char *kind, number first, number last)
{
    size_t width = !strcmp(kind, "mask8") ? 8 : 4;
    begin(74, 0);
    put(!strcmp(kind, "list") ? 0 : !strcmp(kind, "range") ? 2 : 1, 2);
    if (!strcmp(kind, "list")) {
        put(last - first + 1, 2);
        for (number cpu = first; cpu <= last; cpu++)
            put(cpu, 2);
    } else if (!strcmp(kind, "range")) {
        put(0, 2);
        put(first, 2);
        put(last, 2);
    } else {
        put(1, 2);
        put(width, 2);
        put(0, width - 4);
        put((2ULL << last) - (1ULL << first), width);
    }
    while ((size - record_at) % 8)
        put(0, 1);
    end();
}

static void put_thread_map(void)
{
    begin(73, 0);
    put(1, 8);
    put(-1ULL, 8);
    put_text("", 16);
    end();
}

static void put_counts(void)
{
    if (word("threads-first"))
        put_thread_map();
    put_cpu_map(word("cpus"), 1, 4);
    if (!word("threads-first"))
        put_thread_map();
    if (word("extra"))
        put_cpu_map("list", 7, 7);
    begin(75, 0);
    put(1, 8);
    put(0, 8);
    put(setting("aggregation", 1), 8);
    end();
    for (number event = 0; event < EVENTS; event++) {
        for (number cpu = 1; cpu <= 4; cpu++) {
            begin(76, 0);
            put(FIRST_ID + event, 8);
            put(word("positions") ? cpu - 1 : cpu, 4);
            put(0, 4);
            put(1000 * (cpu + 1) * (event + 1), 8);
            put(500, 8);
            put(500, 8);
            end();
        }
    }
    begin(77, 0);
    put(1, 8);
    put(2000000000, 8);
    end();
}

static const number features[] = {3, 5, 6, 7, 12, 13, 19, 27, 200};

static int has_feature(number id)
{
    return id == 19 ? !!word("cpus") : id == 27 ? !!word("zstd") : id != 200 || word("newer");
}

static void put_feature(number id)
{
    if (id == setting("malformed", 0)) {
        put(1000, 4);
    } else if (id == 3 || id == 5 || id == 6 || id == 200) {
        put_string(id == 3           ? "board"
                   : id == 6         ? "x86_64"
                   : word("version") ? word("version")
                                     : "6.1");
    } else if (id == 7) {
        put(CPUS, 4);
        put(CPUS, 4);
    } else if (id == 12) {
        put(EVENTS, 4);
        put(setting("attr", 112), 4);
        for (size_t event = 0; event < EVENTS; event++) {
            put_attr(event);
            put(1, 4);
            put_string(event ? "instructions" : "cycles");
            put(FIRST_ID + event, 8);
        }
    } else if (id == 13) {
        put(0, 8);
        for (number cpu = 0; cpu < CPUS; cpu++) {
            put(cpu % 2, 4);
            put(cpu > 2, 4);
        }
    } else if (id == 27) {
        for (int i = 0; i < 5; i++)
            put(i < 4 ? 1 : 4096, 4);
    }
}

static void write_pipe(void)
{
    put(0x32454c4946524550, 8);
    put(16, 8);
    for (size_t event = 0; event < EVENTS; event++) {
        begin(64, 0);
        put_attr(event);
        put(FIRST_ID + event, 8);
        end();
    }
    for (size_t i = 0; i < sizeof features / sizeof *features; i++) {
        if (!has_feature(features[i]))
            continue;
        begin(80, 0);
        put(features[i], 8);
        put_feature(features[i]);
        end();
    }
    if (setting("mark", 32)) {
        begin(80, 0);
        put(setting("mark", 32), 8);
        end();
    }
    (word("cpus") ? put_counts : put_samples)();
}

static void put_sections(void)
{
    size_t table = size;
    size_t width = word("narrow") ? 4 : 8;
    number bitmap[8] = {0};
    for (size_t i = 0; i < sizeof features / sizeof *features; i++)
        size += has_feature(features[i]) ? 16 : 0;
    for (size_t i = 0; i < sizeof features / sizeof *features; i++) {
        size_t start = size;
        if (!has_feature(features[i]))
            continue;
        bitmap[features[i] / (8 * width)] |= 1ULL << features[i] % (8 * width);
        put_feature(features[i]);
        store(table, start, 8);
        store(table + 8, size - start, 8);
        table += 16;
    }
    for (size_t i = 0; i < 32 / width; i++)
        store(72 + i * width, bitmap[i], width);
}

static void write_file(void)
{
    size_t entry = setting("attr", 112) + 16;
    size_t data = HEADER + EVENTS * (8 + entry);
    const number header[] = {0x32454c4946524550,  HEADER,         entry,
                             HEADER + EVENTS * 8, EVENTS * entry, data};
    for (size_t i = 0; i < HEADER / 8; i++)
        put(i < 6 ? header[i] : 0, 8);
    if (word("first-version"))
        memcpy(bytes, (char[]){'P', 'E', 'R', 'F', 'F', 'I', 'L', 'E'}, 8);
    for (size_t event = 0; event < EVENTS; event++)
        put(FIRST_ID + event, 8);
    for (size_t event = 0; event < EVENTS; event++) {
        put_attr(event);
        put(HEADER + event * 8, 8);
        put(8, 8);
    }
    (word("cpus") ? put_counts : put_samples)();
    size_t data_end = size;
    put_sections();
    if (word("killed"))
        size = data_end;
    else
        store(48, data_end - data, 8);
}

int main(int count, char **arguments)
{
    words = arguments + (count > 0);
    big = word("big") != NULL;
    bytes = calloc(setting("samples", 200) + 200, 512);
    (word("pipe") ? write_pipe : write_file)();
    size_t written = fwrite(bytes, 1, size, stdout);
    free(bytes);
    return written != size;
}
