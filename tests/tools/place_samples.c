/* place_samples CAPTURE: writes a capture of one process from lines on standard input. Numbers are
 * hexadecimal. FILE stands for the board's copy and gives the identity: "-" for none, "changed" for
 * one that nothing matches.
 *
 *     arch TEXT, release TEXT, hostname TEXT
 *     map START SIZE OFFSET FILE PATH
 *     kernel START 0 0 FILE REFERENCE
 *     module START SIZE 0 FILE NAME
 *     symbol START SIZE NAME       carried, in the kernel
 *     user ADDRESS [CALLER...]     a sample; likewise `inside`, for one in the kernel
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/fingerprint.h"
#include "core/text.h"
#include "tests/support/host_capture.h"
#include "tests/support/host_lines.h"

enum { PID = 4194301 };

static size_t read_at(void *file, u64 offset, void *bytes, size_t size)
{
    return fseeko(file, (off_t)offset, SEEK_SET) ? 0 : fread(bytes, 1, size, file);
}

static void put_map(enum map_kind kind, char *rest)
{
    struct record record = {.kind = RECORD_MAP, .as.map = {.pid = PID, .kind = kind}};
    struct identity identity = {0};
    record.as.map.start = line_number(&rest, 16);
    record.as.map.size = line_number(&rest, 16);
    record.as.map.offset = line_number(&rest, 16);
    const char *path = line_word(&rest);
    record.text = rest;
    if (!strcmp(path, "changed")) {
        identity.kind = IDENTITY_FINGERPRINT;
    } else if (strcmp(path, "-") != 0) {
        FILE *file = fopen(path, "r");
        if (!file)
            exit(2);
        identity_of_file(&identity, IDENTITY_BUILD_ID, read_at, file);
        fclose(file);
    }
    record.as.map.identity = identity.kind;
    record.data = identity.bytes;
    record.data_size = identity.size;
    capture_put(record);
}

static void put_sample(enum cpu_mode mode, char *rest)
{
    u64 chain[SAMPLE_MOST_FRAMES] = {0};
    struct sample sample = {.pid = PID, .tid = PID, .mode = (u8)mode, .chain = chain};
    while (rest && sample.depth < SAMPLE_MOST_FRAMES)
        chain[sample.depth++] = line_number(&rest, 16);
    sample.ip = chain[0];
    sample.kernel_depth = mode == MODE_KERNEL ? sample.depth : 0;
    capture_sample(sample);
}

static void put_line(char *rest)
{
    static const char *const properties[] = {
        [PROPERTY_ARCH] = "arch", [PROPERTY_KERNEL] = "release", [PROPERTY_HOSTNAME] = "hostname"};
    static const char *const maps[] = {
        [MAP_OF_PROCESS] = "map", [MAP_OF_KERNEL] = "kernel", [MAP_OF_MODULE] = "module"};
    static bool started;
    const char *word = line_word(&rest);
    for (u64 i = 0; i < LENGTH_OF(properties); i++) {
        if (!strcmp(word, properties[i])) {
            capture_put((struct record){.kind = RECORD_PROPERTY, .text = rest, .as.property = {i}});
            return;
        }
    }
    if (!started)
        capture_thread(PID, PID, "task");
    started = true;
    for (unsigned i = 0; i < LENGTH_OF(maps); i++)
        if (!strcmp(word, maps[i]))
            put_map((enum map_kind)i, rest);
    if (!strcmp(word, "symbol")) {
        u64 start = line_number(&rest, 16);
        u64 size = line_number(&rest, 16);
        capture_symbol(0, start, size, rest);
    } else if (!strcmp(word, "user") || !strcmp(word, "inside")) {
        put_sample(*word == 'u' ? MODE_USER : MODE_KERNEL, rest);
    }
}

int main(int count, char **arguments)
{
    if (count != 2)
        return 2;
    capture_begin(arguments[1], (const char *[]){"cpu-clock", NULL}, EVENT_CHAINS);
    lines_read(put_line);
    capture_end();
    return 0;
}
