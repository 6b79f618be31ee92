/* The recorder's kernel symbols, against a made-up /proc/kallsyms and /proc/modules. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "arch/board.h"
#include "platform/target/record/kernel_symbols.h"
#include "tests/support/check.h"
#include "tests/unit/board/emitted.h"

enum { CORE = 2 * KERNEL_MOST_RANGES, IN_MODULE = 400, MODULES = 2 };
enum { FUNCTIONS = CORE + MODULES * IN_MODULE };
#define TEXT 0xffffffff81000000ULL
/* One module lies below the kernel, as on ARM, and one above. */
static const u64 module_starts[MODULES] = {0xffffffff70000000ULL, 0xffffffffc0000000ULL};

static struct function {
    u64 start;
    u32 size;
    bool hit;
    u32 told;
} functions[FUNCTIONS];
static FILE *kallsyms, *modules;
static u32 readings;

int board_file_open(const char *path)
{
    FILE *file = !strcmp(path, "/proc/kallsyms")  ? kallsyms
                 : !strcmp(path, "/proc/modules") ? modules
                                                  : NULL;
    if (!file)
        return -ENOENT;
    readings += file == kallsyms;
    fflush(file);
    lseek(fileno(file), 0, SEEK_SET);
    return dup(fileno(file));
}

static u64 lay_out(struct function *function, u32 count, u64 start)
{
    for (; count--; start += function++->size)
        *function = (struct function){.start = start, .size = 4 + 4 * random_below(100)};
    return start;
}

static void write_files(void)
{
    kallsyms = tmpfile();
    modules = tmpfile();
    u64 end = lay_out(functions, CORE, TEXT);
    fprintf(kallsyms, "0000000000000000 A per_cpu_start\n%llx T _text\n", TEXT);
    for (u32 i = 0; i < CORE; i++) {
        if (i % 5 == 1)
            fprintf(kallsyms, "%llx T __idmap_text_end%.*s\n", functions[i].start,
                    (int)random_below(9), "________");
        fprintf(kallsyms, "%llx %c f%u\n", functions[i].start, "tTW"[i % 3], i);
        if (i % 5 == 2)
            fprintf(kallsyms, "%llx T __sched_text_start\n", functions[i].start);
    }
    fprintf(kallsyms, "%llx D data\n%llx B _end\n", end, end + 4096);
    for (u32 m = 0; m < MODULES; m++) {
        u32 first = CORE + m * IN_MODULE;
        end = lay_out(functions + first, IN_MODULE, module_starts[m]);
        fprintf(modules, "m%u %llu 1 a,b, Live 0x%llx (O)\n", m, end - module_starts[m],
                module_starts[m]);
        for (u32 i = 0; i < IN_MODULE; i++) {
            u32 shuffled = first + i * 149 % IN_MODULE;
            fprintf(kallsyms, "%llx t f%u\t[m%u]\n%llx t $d\t[m%u]\n", functions[shuffled].start,
                    shuffled, m, functions[shuffled].start + 2, m);
        }
    }
    fprintf(kallsyms, "ffffffffd0000000 t bpf_prog_1\t[bpf]\n");
}

static void hit(u32 number)
{
    functions[number].hit = true;
    kernel_symbols_touch(functions[number].start + random_below(functions[number].size));
}

static void start(bool new_piece)
{
    for (u32 i = 0; i < FUNCTIONS; i++)
        functions[i] = (struct function){.start = functions[i].start, .size = functions[i].size};
    emitted_start();
    kernel_symbols_restart(new_piece);
    readings = 0;
}

/* Exactly those that were hit, with their true sizes. Returns how many modules were told. */
static u32 check_symbols(bool repeats, u32 most_times)
{
    u32 kernels = 0, told_modules = 0;
    kernel_symbols_finish();
    for (struct record record; emitted_next(&record, repeats);) {
        u64 number = 0;
        text_number(record.text + 1, 10, &number);
        if (record.kind == RECORD_MAP && record.as.map.kind == MAP_OF_KERNEL) {
            kernels += CHECK_TEXT(record.text, "_text") && CHECK_EQUAL(record.as.map.start, TEXT);
        } else if (record.kind == RECORD_MAP) {
            told_modules += CHECK_EQUAL(record.as.map.start, module_starts[number]);
        } else if (CHECK(*record.text == 'f')) {
            CHECK_EQUAL(record.as.symbol.start, functions[number].start);
            CHECK_EQUAL(record.as.symbol.size, functions[number].size);
            functions[number].told++;
        }
    }
    CHECK_EQUAL(kernels, 1);
    for (u32 i = 0; i < FUNCTIONS; i++)
        if (!CHECK_EQUAL(functions[i].told > 0, functions[i].hit) ||
            !CHECK(functions[i].told <= most_times))
            break;
    return told_modules;
}

static void only_the_functions_that_were_hit_travel(void)
{
    start(true);
    for (u32 i = 0; i < 300; i++)
        hit(random_below(CORE));
    hit(0);
    hit(CORE - 1);
    CHECK_EQUAL(check_symbols(false, 1), 0);
}

/* Reads that hold nothing sought are skipped, so try each place in a few, and each function that a
 * section mark follows in many. */
static void a_lone_function_is_named_wherever_a_read_ends(void)
{
    for (u32 i = 0; i < CORE / 2; i += i < 302 ? 1 : 5) {
        start(true);
        hit(i);
        check_symbols(false, 1);
    }
}

static void modules_are_named_though_their_symbols_are_in_no_order(void)
{
    start(true);
    for (u32 i = 0; i < 700; i++)
        hit(CORE + random_below(MODULES * IN_MODULE));
    hit(CORE);
    hit(FUNCTIONS - 1);
    CHECK_EQUAL(check_symbols(false, 1), MODULES);
}

static void an_address_in_no_function_gets_no_name_and_is_sought_once(void)
{
    const u64 strays[] = {0x1000, functions[CORE - 1].start + functions[CORE - 1].size,
                          module_starts[0] - 1, module_starts[1] + 0x1000000, 0xffffffffd0000010};
    start(true);
    for (unsigned i = 0; i < 2 * LENGTH_OF(strays); i++) {
        kernel_symbols_touch(strays[i % LENGTH_OF(strays)]);
        if (i == LENGTH_OF(strays)) {
            kernel_symbols_finish();
            kernel_symbols_restart(false);
        }
    }
    check_symbols(false, 0);
    CHECK_EQUAL(readings, 1);
}

static void more_addresses_than_fit_are_all_named_while_passes_run(void)
{
    start(true);
    for (u32 i = 0; i < 3 * KERNEL_MOST_RANGES; i++) {
        hit(random_below(FUNCTIONS));
        if (i % 100 == 0 && i < 2 * KERNEL_MOST_RANGES)
            kernel_symbols_step();
    }
    check_symbols(false, 4);
}

static void passes_come_ever_less_often(void)
{
    start(true);
    for (u32 second = 0; second < 300; second++) {
        hit(second);
        kernel_symbols_each_second();
        while (kernel_symbols_step())
            continue;
    }
    CHECK_EQUAL(readings, 6);
    check_symbols(false, 1);
}

static void symbols_in_use_are_repeated_after_a_key_frame(void)
{
    start(true);
    hit(7);
    hit(8);
    hit(CORE + 7);
    kernel_symbols_finish();
    start(false);
    hit(7);
    hit(CORE + 7);
    CHECK_EQUAL(check_symbols(true, 1), 1);
}

int main(void)
{
    write_files();
    RUN(only_the_functions_that_were_hit_travel);
    RUN(a_lone_function_is_named_wherever_a_read_ends);
    RUN(modules_are_named_though_their_symbols_are_in_no_order);
    RUN(an_address_in_no_function_gets_no_name_and_is_sought_once);
    RUN(more_addresses_than_fit_are_all_named_while_passes_run);
    RUN(passes_come_ever_less_often);
    RUN(symbols_in_use_are_repeated_after_a_key_frame);
    return check_status();
}
