#include "platform/target/record/kernel_symbols.h"

#include <string.h>

#include "platform/target/emit.h"
#include "platform/target/events/explain.h"
#include "platform/target/files.h"
#include "platform/target/record/kernel_modules.h"

enum { MOST_PROBES = 512, LINES_A_STEP = 128, LARGEST_FUNCTION = 1 << 20 };
/* A pass starts early when this little room is left, and names are forgotten if it frees too few.
 */
enum { ROOM_FOR_PASS = 512, ROOM_AFTER_PASS = 1024 };
/* In seconds: passes are due at the first, and then as each of these has gone by. */
enum { SECOND_PASS = 16, LATER_PASSES = 64 };

enum range_flags {
    WANTED = 1 << 0,
    SOUGHT = 1 << 1,     /* wanted when this pass began, so it ends named or nameless */
    BEFORE_KEY = 1 << 2, /* told before the last key frame */
    REPEATED = 1 << 3
};

/* A symbol that was told, or an address of size 1. */
struct range {
    u64 start;
    u32 size;
    u32 flags;
};

/* A module's symbols are in no order, so one reading finds those around an address, and a second
 * their names. */
struct probe {
    u64 address;
    u32 below;
    u32 above;
};

enum stage { IDLE, MEASURING, NAMING };

static struct range ranges[KERNEL_MOST_RANGES];
static u32 count;
/* Addresses that need nothing more until the next restart; the same callers come in most samples.
 */
static u64 touched[1024];

static struct {
    enum stage stage;
    u32 probe_count;
    u64 next_sought;
    u64 previous; /* the address of the symbol that `name` is, or 0 if that is no function */
    struct file_reader reader;
    char name[512];
    struct probe probes[MOST_PROBES];
} pass;

static struct {
    u8 told;
    bool looked_up;
    u32 seconds;
    const char *trouble;
    u64 address;
    const char *symbol;
} kernel;

struct symbol_line {
    u64 address;
    bool is_function;
    bool in_module;
    const char *name;
};

/* "ffffffffc0a01230 t e1000_clean\t[e1000]" */
static bool parse_symbol(char *line, struct symbol_line *symbol)
{
    const char *rest = text_number(line, 16, &symbol->address);
    if (!rest || !rest[0] || !rest[1] || !rest[2] || rest[3] == '$' || text_after(rest + 3, ".L"))
        return false;
    char *tab = strchr(rest, '\t');
    if (tab)
        *tab = '\0';
    symbol->is_function = (rest[1] | 0x20) == 't' || (rest[1] | 0x20) == 'w';
    symbol->in_module = tab;
    symbol->name = rest + 3;
    return true;
}

/* Like __sched_text_start, which is only an alias of the section's first function. */
static bool marks_section(const struct symbol_line *symbol)
{
    return text_past(symbol->name, "_text_");
}

/* Most of what one read gives holds nothing sought, and then only its last line matters. */
static void skip_unsought(void)
{
    char line[READER_SIZE];
    struct symbol_line last;
    u32 start = reader_peek_last(&pass.reader, line);
    if (parse_symbol(line, &last) && !last.in_module && last.address < pass.next_sought &&
        !marks_section(&last))
        pass.reader.start = start;
}

static bool read_symbol(struct symbol_line *symbol)
{
    for (char *line; (line = reader_line(&pass.reader));) {
        if (line == pass.reader.buffer)
            skip_unsought();
        if (parse_symbol(line, symbol))
            return true;
    }
    return false;
}

static void look_up_kernel(void)
{
    struct symbol_line symbol;
    bool exists = reader_open(&pass.reader, "/proc/kallsyms");
    while (read_symbol(&symbol)) {
        const char *start = text_after(symbol.name, "_s") ? "_stext" : "_text";
        if (!strcmp(symbol.name, start)) {
            kernel.address = symbol.address;
            kernel.symbol = start;
            break;
        }
    }
    reader_close(&pass.reader);
    kernel.looked_up = true;
    if (!kernel.address)
        kernel.trouble = explanation(exists ? CAUSE_HIDDEN_KALLSYMS : CAUSE_NO_KALLSYMS);
}

/* The first range that ends after the address. */
static struct range *range_from(u64 address)
{
    u32 low = 0;
    for (u32 high = count; low < high;) {
        u32 middle = (low + high) / 2;
        if (ranges[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return ranges + low - (low && address - ranges[low - 1].start < ranges[low - 1].size);
}

static void replace(struct range *first, const struct range *end, u64 start, u32 size, u32 flags)
{
    memmove(first + 1, end, (size_t)(ranges + count - end) * sizeof *ranges);
    count += 1 - (u32)(end - first);
    *first = (struct range){start, size, flags};
}

/* Tells the function if a wanted address lies in it. */
static void resolve(u64 start, u32 size, const char *name)
{
    struct range *first = range_from(start);
    struct range *end = first;
    u32 flags = 0;
    for (; end < ranges + count && end->start < start + size; end++)
        flags |= end->flags;
    if (!(flags & WANTED))
        return;
    emitter.draft.as.symbol.start = start;
    emitter.draft.as.symbol.size = size;
    emit(RECORD_SYMBOL, name, flags & BEFORE_KEY ? TOLD_BEFORE_KEY : UNTOLD);
    replace(first, end, start, size, flags & BEFORE_KEY ? REPEATED : 0);
}

static void start_pass(void)
{
    bool any = false;
    pass.probe_count = 0;
    pass.previous = pass.next_sought = 0;
    for (struct range *range = ranges; range < ranges + count; range++) {
        if (!(range->flags & WANTED))
            continue;
        const struct kernel_module *module = kernel_modules_touch(range->start);
        if (module && pass.probe_count == MOST_PROBES)
            continue;
        if (module) {
            u32 offset = (u32)(range->start - module->start);
            pass.probes[pass.probe_count++] =
                (struct probe){range->start, offset + 1, module->size - offset};
        }
        range->flags |= SOUGHT;
        any = true;
    }
    if (any) {
        pass.stage = MEASURING;
        reader_open(&pass.reader, "/proc/kallsyms");
    }
}

static void end_pass(void)
{
    struct range *kept = ranges;
    bool crowded = count > KERNEL_MOST_RANGES - ROOM_AFTER_PASS;
    for (struct range *range = ranges; range < ranges + count; range++) {
        if (range->flags & SOUGHT)
            range->flags = REPEATED;
        if (!crowded || range->flags & WANTED)
            *kept++ = *range;
    }
    count = (u32)(kept - ranges);
    pass.stage = IDLE;
    reader_close(&pass.reader);
}

/* The kernel's own symbols ascend, so each ends the one before; of aliases the last is taken,
 * unless it marks a section. False once nothing sought lies beyond. */
static bool take_kernel_symbol(const struct symbol_line *symbol)
{
    if (symbol->address == pass.previous && marks_section(symbol))
        return true;
    if (symbol->address > pass.next_sought) {
        u64 size = symbol->address - pass.previous;
        if (pass.previous && size - 1 < LARGEST_FUNCTION)
            resolve(pass.previous, (u32)size, pass.name);
        const struct range *next = range_from(symbol->address);
        while (next < ranges + count && !(next->flags & SOUGHT))
            next++;
        pass.next_sought = next < ranges + count ? next->start : ~0ULL;
    }
    size_t size = text_length(symbol->name) + 1;
    pass.previous = symbol->is_function && size <= sizeof pass.name ? symbol->address : 0;
    if (pass.previous)
        memcpy(pass.name, symbol->name, size);
    return pass.next_sought != ~0ULL || pass.probe_count;
}

static void take_module_symbol(const struct symbol_line *symbol)
{
    for (struct probe *probe = pass.probes; probe < pass.probes + pass.probe_count; probe++) {
        u64 below = probe->address - symbol->address;
        if (pass.stage == NAMING) {
            if (below == probe->below && symbol->is_function)
                resolve(symbol->address, probe->below + probe->above, symbol->name);
        } else if (below < probe->below) {
            probe->below = (u32)below;
        } else if (below && 0 - below < probe->above) {
            probe->above = (u32)(0 - below);
        }
    }
}

bool kernel_symbols_step(void)
{
    struct symbol_line symbol;
    for (u32 lines = 0; lines < LINES_A_STEP && pass.stage != IDLE; lines++) {
        if (!read_symbol(&symbol)) {
            if (pass.stage == MEASURING && pass.probe_count) {
                pass.stage = NAMING;
                reader_open(&pass.reader, "/proc/kallsyms");
            } else {
                end_pass();
            }
        } else if (symbol.in_module) {
            take_module_symbol(&symbol);
        } else if (pass.stage == MEASURING && !take_kernel_symbol(&symbol)) {
            end_pass();
        }
    }
    return pass.stage != IDLE;
}

void kernel_symbols_finish(void)
{
    do {
        while (kernel_symbols_step())
            continue;
        start_pass();
    } while (pass.stage != IDLE);
}

void kernel_symbols_touch(u64 address)
{
    if (kernel.told != TOLD) {
        if (!kernel.looked_up)
            look_up_kernel();
        kernel_tell(kernel.symbol, kernel.address, kernel.told);
        kernel.told = TOLD;
    }
    u64 *recent = &touched[((u32)address ^ (u32)address >> 10) % LENGTH_OF(touched)];
    if (kernel.trouble || *recent == address)
        return;
    *recent = address;
    if (count == KERNEL_MOST_RANGES)
        kernel_symbols_finish();
    struct range *range = range_from(address);
    if (range == ranges + count || range->start > address)
        replace(range, range, address, 1, WANTED);
    else if ((range->flags & (BEFORE_KEY | WANTED)) == BEFORE_KEY)
        range->flags |= WANTED;
    else
        return;
    kernel_modules_touch(address);
    if (pass.stage == IDLE && count > KERNEL_MOST_RANGES - ROOM_FOR_PASS)
        start_pass();
}

void kernel_symbols_each_second(void)
{
    kernel_modules_expire();
    if (!count)
        return;
    u32 seconds = kernel.seconds++;
    if (pass.stage == IDLE && (seconds == SECOND_PASS || seconds % LATER_PASSES == 0))
        start_pass();
}

/* Names are a large part of a short capture, so a piece repeats each at most once. */
void kernel_symbols_restart(bool new_piece)
{
    kernel.told = told_after_restart(kernel.told, new_piece);
    kernel_modules_restart(new_piece);
    bytes_fill(touched, 0, sizeof touched);
    if (new_piece)
        count = 0;
    for (u32 i = 0; i < count; i++)
        if (!ranges[i].flags)
            ranges[i].flags = BEFORE_KEY;
}

const char *kernel_symbols_trouble(void)
{
    return kernel.trouble;
}
