/* write_samples [--flat] [--group] FILE EVENT...: writes the samples listed on standard input as a
 * capture, so that a script can work out the right answers from the same list. A line is one of
 *     EVENT_NUMBER MICROSECONDS CPU PID TID COMM PERIOD STACK
 *     lost COUNT
 *     switch MICROSECONDS TID KIND   (enum switch_kind, for an event named off-cpu)
 *     throttle
 *     flush
 * STACK has frames between semicolons, outermost first, and is led by "cut" if it stops short. A
 * frame is FILE:FUNCTION or FILE:FUNCTION+OFFSET. The file "kernel" is the kernel; a function that
 * starts with '?' has no symbol, and "f#2" is a second function named f. Names may hold %XX. */
#include <string.h>

#include "platform/host/base/memory.h"
#include "platform/host/base/names.h"
#include "platform/host/base/table.h"
#include "tests/support/host_capture.h"
#include "tests/support/host_lines.h"

#define KERNEL_BASE 0xffffffff80000000ULL
#define FILE_SPAN 0x10000000ULL
enum { FUNCTION_SIZE = 0x100 };

static struct table files, functions, mapped, comms;
static bool flat;

static char *unescape(char *text)
{
    char *to = text;
    for (const char *from = text; *from; to++) {
        bool escaped = *from == '%';
        *to = (char)(escaped ? strtol((char[]){from[1], from[2], '\0'}, NULL, 16) : *from);
        from += escaped ? 3 : 1;
    }
    *to = '\0';
    return text;
}

static u32 number_of(const char *name)
{
    return name_number(name_intern(name));
}

/* Numbers keys from 1, and says whether this one is new. */
static bool enter(struct table *table, u64 key, u64 *number)
{
    u32 *slot = table_slot(table, key);
    bool added = !*slot;
    if (added)
        *slot = (u32)table->count;
    *number = *slot;
    return added;
}

static u64 address_of(char *frame, u32 pid)
{
    char *name = line_split(frame, ':');
    char *offset = line_split(name, '+');
    bool kernel = !strcmp(frame, "kernel");
    u64 file = 0, function, unused;
    if (!kernel)
        enter(&files, number_of(frame), &file);
    u64 base = kernel ? KERNEL_BASE : file * FILE_SPAN;
    if (!kernel && enter(&mapped, file << 32 | pid, &unused)) {
        char *path = memory_printf("/board/%s", unescape(frame));
        capture_map(pid, base, FILE_SPAN, path, file);
        free(path);
    }
    if (enter(&functions, file << 32 | number_of(name), &function) && *name != '?') {
        line_split(name, '#');
        capture_symbol(file, (kernel ? base : 0) + function * FUNCTION_SIZE, FUNCTION_SIZE,
                       unescape(name));
    }
    return base + function * FUNCTION_SIZE + 1 + (offset ? strtoull(offset, NULL, 10) : 0);
}

static void name_thread(u32 pid, u32 tid, char *comm)
{
    u32 *known = table_slot(&comms, tid);
    u32 number = number_of(comm) + 1;
    if (*known != number)
        capture_thread(pid, tid, unescape(comm));
    *known = number;
}

static void write_sample(char *line)
{
    u64 frames[SAMPLE_MOST_FRAMES];
    struct sample sample = {.event = (u16)line_number(&line, 10)};
    u64 time = line_number(&line, 10) * 1000;
    sample.cpu = (u32)line_number(&line, 10);
    sample.pid = (u32)line_number(&line, 10);
    sample.tid = (u32)line_number(&line, 10);
    name_thread(sample.pid, sample.tid, line_word(&line));
    sample.period = line_number(&line, 10);
    u64 *chain = frames + SAMPLE_MOST_FRAMES;
    for (char *frame = line; frame && chain > frames; frame = line) {
        line = line_split(frame, ';');
        if (!strcmp(frame, "cut")) {
            sample.cut = CUT_NO_RULE;
            continue;
        }
        sample.ip = *--chain = address_of(frame, sample.pid);
        sample.depth += !flat;
        sample.kernel_depth += !flat && sample.ip >= KERNEL_BASE;
    }
    sample.chain = chain;
    sample.mode = sample.ip >= KERNEL_BASE ? MODE_KERNEL : MODE_USER;
    capture_put((struct record){.kind = RECORD_SAMPLE, .time = time, .as.sample = &sample});
}

static void write_switch(char *line)
{
    struct record change = {.kind = RECORD_SWITCH};
    change.time = line_number(&line, 10) * 1000;
    change.as.context_switch.tid = line_number(&line, 10);
    change.as.context_switch.kind = line_number(&line, 10);
    capture_put(change);
}

static void write_line(char *line)
{
    if (line_starts(&line, "lost"))
        capture_put((struct record){.kind = RECORD_LOST, .as.lost.count = line_number(&line, 10)});
    else if (line_starts(&line, "switch"))
        write_switch(line);
    else if (line_starts(&line, "throttle"))
        capture_put((struct record){.kind = RECORD_THROTTLE});
    else if (line_starts(&line, "flush"))
        capture_flush();
    else
        write_sample(line);
}

static bool take_flag(char ***arguments, const char *flag)
{
    bool given = !strcmp(**arguments, flag);
    *arguments += given;
    return given;
}

int main(int count, char **arguments)
{
    if (count < 3)
        return 2;
    arguments++;
    flat = take_flag(&arguments, "--flat");
    bool group = take_flag(&arguments, "--group");
    const char *const *events = (const char *const *)arguments + 1;
    u64 flags = flat ? 0 : EVENT_CHAINS;
    capture_begin(*arguments, events, flags);
    for (u64 i = 1; group && events[i]; i++)
        capture_put((struct record){
            .kind = RECORD_EVENT, .text = events[i], .as.event = {i, 0, 1, i, flags, 1}});
    for (u64 i = 0; events[i]; i++)
        if (!strcmp(events[i], "off-cpu"))
            capture_put((struct record){.kind = RECORD_EVENT,
                                        .text = events[i],
                                        .as.event = {i, i, 1, i, flags | EVENT_OFF_CPU, 1}});
    capture_thread(0, 0, "swapper");
    capture_put((struct record){.kind = RECORD_MAP,
                                .text = "_text",
                                .as.map = {.start = KERNEL_BASE, .kind = MAP_OF_KERNEL}});
    lines_read(write_line);
    capture_end();
    return 0;
}
