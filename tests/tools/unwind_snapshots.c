/* unwind_snapshots MACHINE PC SP REGISTER...: turns what tests/unwind/snapshot.c left in this
 * folder into perflet.data. Each register is PERF_NUMBER:OFFSET in a context. Like the board, it
 * keeps only words that point into code or up the stack. */
#include <stdio.h>
#include <string.h>

#include "platform/host/base/memory.h"
#include "platform/host/files/elf.h"
#include "tests/support/host_capture.h"
#include "tests/unwind/snapshot.h"

enum {
    PID = 1,
    MOST_MAPPINGS = 16,
    STACK_REACH = 1 << 20,
    SAVE_AREA = 160,
    SIGNATURE_FROM_BIT = 48
};

static struct {
    u64 start;
    u64 size;
} mappings[MOST_MAPPINGS];
static size_t mapping_count;
static int offsets[SAMPLE_MOST_REGISTERS];
static u64 register_mask;

static void put_mappings(FILE *maps)
{
    char line[512];
    for (; mapping_count < MOST_MAPPINGS && fgets(line, sizeof line, maps); mapping_count++) {
        char *at = line;
        u64 start = mappings[mapping_count].start = strtoull(at, &at, 16);
        u64 size = mappings[mapping_count].size = strtoull(at, &at, 16);
        u64 offset = strtoull(at, &at, 16);
        capture_put((struct record){
            .kind = RECORD_MAP,
            .text = strtok(at, " \n"),
            .as.map = {.pid = PID, .start = start, .size = size, .offset = offset}});
    }
}

static u64 filtered(u64 word, u64 place)
{
    u64 address = word & ((1ULL << SIGNATURE_FROM_BIT) - 1);
    for (size_t i = 0; i < mapping_count; i++)
        if (address - mappings[i].start <= mappings[i].size)
            return word;
    return word + SAVE_AREA - place < STACK_REACH ? word : 0;
}

static void put_sample(const struct elf *target, const u8 *snapshot, int pc, int sp)
{
    static u64 registers[SAMPLE_MOST_REGISTERS], words[SAMPLE_MOST_STACK_WORDS];
    static u16 slots[SAMPLE_MOST_STACK_WORDS];
    size_t size = target->word_size, count = 0;
    struct user_state user = {.word_size = target->word_size,
                              .registers = registers,
                              .stack_base = elf_number(target, snapshot + offsets[sp], size),
                              .stack_size = SNAPSHOT_STACK_BYTES,
                              .slots = slots,
                              .words = words};
    for (int number = 0; number < SAMPLE_MOST_REGISTERS; number++) {
        u64 value = elf_number(target, snapshot + offsets[number], size);
        value = number == pc ? value : filtered(value, user.stack_base);
        if (register_mask >> number & 1 && value) {
            user.register_mask |= 1ULL << number;
            registers[count++] = value;
        }
    }
    for (size_t at = 0; at < SNAPSHOT_STACK_BYTES; at += size) {
        u64 word = elf_number(target, snapshot + SNAPSHOT_CONTEXT_BYTES + at, size);
        words[user.word_count] = filtered(word, user.stack_base + at);
        slots[user.word_count] = (u16)(at / size);
        user.word_count += words[user.word_count] != 0;
    }
    capture_sample((struct sample){.ip = elf_number(target, snapshot + offsets[pc], size),
                                   .pid = PID,
                                   .tid = PID,
                                   .user = user});
}

static int add_register(const char *text)
{
    char *colon;
    int number = (int)strtol(text, &colon, 10);
    offsets[number] = (int)strtol(colon + 1, NULL, 10);
    register_mask |= 1ULL << number;
    return number;
}

int main(int count, char **arguments)
{
    static u8 snapshot[SNAPSHOT_CONTEXT_BYTES + SNAPSHOT_STACK_BYTES];
    struct error error;
    if (count < 4)
        return 2;
    struct elf *target = elf_open("trampoline", &error);
    FILE *maps = fopen("maps", "r"), *snapshots = fopen("snapshots", "r");
    if (!target || !maps || !snapshots)
        exit(1);
    int pc = add_register(arguments[2]), sp = add_register(arguments[3]);
    for (int i = 4; i < count; i++)
        add_register(arguments[i]);
    capture_begin("perflet.data", (const char *const[]){"timer", NULL}, EVENT_STACKS);
    capture_put((struct record){
        .kind = RECORD_MACHINE,
        .as.machine = {.word_size = target->word_size, .big_endian = target->big_endian}});
    capture_put((struct record){.kind = RECORD_PROPERTY, .text = arguments[1]});
    capture_thread(PID, PID, "frames");
    put_mappings(maps);
    while (fread(snapshot, sizeof snapshot, 1, snapshots))
        put_sample(target, snapshot, pc, sp);
    capture_end();
    elf_close(target);
    return fclose(maps) || fclose(snapshots);
}
