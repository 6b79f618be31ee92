#include "platform/host/output/page.h"

#include "platform/host/base/names.h"
#include "platform/host/files/regular.h"
#include "platform/host/output/json.h"

static const u8 page_source[] = {
#include "page.inc"
};

enum function_kind { KIND_USER, KIND_KERNEL, KIND_THREAD, KIND_CUT };

/* What a box of the flame graph stands for, on either side. */
struct page_function {
    u64 namesake;
    u64 kind;
    const char *name; /* NULL for all of a file's code that is in no symbol */
    const char *matched_file;
    const char *file; /* no part of the key */
};

static u32 add_function(struct keyset *functions, struct page_function function)
{
    u32 number = keyset_add(functions, &function);
    struct page_function *known = keyset_item(functions, number);
    known->file = known->file ? known->file : function.file;
    return number;
}

static u32 add_frame(struct keyset *functions, const struct frames *frames, size_t number)
{
    const struct frame *frame = frames_get(frames, number);
    const struct named_function *named = &frame->function;
    bool has_name = named->name && named->name != name_intern("[unknown]");
    struct page_function function = {.namesake = has_name ? named->address : 0,
                                     .kind = named->kernel ? KIND_KERNEL : KIND_USER,
                                     .name = has_name ? named->name : NULL,
                                     .matched_file = named->dso_name,
                                     .file = frame->dso ? frame->dso->name : NULL};
    if (number == FRAME_CUT)
        function.kind = KIND_CUT;
    return add_function(functions, function);
}

static void print_digits(FILE *out, const char *key, const byte_array *digits)
{
    fprintf(out, ",\"%s\":\"", key);
    if (digits->count)
        fwrite(digits->items, 1, digits->count, out);
    putc_unlocked('"', out);
}

static void print_nodes(FILE *out, const struct call_tree *tree, struct keyset *functions)
{
    byte_array digits = {0};
    u32 *function_of_frame = memory_new(tree->frames.all.count, sizeof(u32));
    for (size_t i = 0; i < tree->frames.all.count; i++)
        function_of_frame[i] = add_frame(functions, &tree->frames, i);
    for (size_t i = 1; i < tree->nodes.count; i++) {
        const struct call_node *node = &tree->nodes.items[i];
        page_put_number(&digits, i - node->caller);
        if (node->caller) {
            page_put_number(&digits, function_of_frame[node->frame]);
        } else {
            struct page_function thread = {.kind = KIND_THREAD,
                                           .name = tree->roots.items[node->frame].context.comm};
            page_put_number(&digits, add_function(functions, thread));
        }
    }
    fprintf(out, ",\"nodeCount\":%zu", tree->nodes.count);
    print_digits(out, "nodes", &digits);
    free(function_of_frame);
    free(digits.items);
}

static void print_rows(FILE *out, const struct page_side *side)
{
    const struct tally *tally = side->tally;
    byte_array digits = {0};
    for (size_t i = 0; i < tally->rows.count; i++) {
        page_put_number(&digits, side->tree->row_nodes[i]);
        page_put_number(&digits, tally_context(tally, tally->rows.items[i].context)->event);
    }
    fprintf(out, ",\"rowCount\":%zu", tally->rows.count);
    print_digits(out, "rows", &digits);
    free(digits.items);
}

static void print_samples(FILE *out, const struct page_samples *samples)
{
    fputs(",\"threads\":[", out);
    for (size_t i = 0; i < samples->threads.count; i++) {
        const struct page_thread *thread = keyset_item(&samples->threads, i);
        fprintf(out, "%s[%d,%d,", i ? "," : "", (s32)thread->pid, (s32)thread->tid);
        json_string(out, thread->comm);
        putc_unlocked(']', out);
    }
    fprintf(out, "],\"start\":%llu,\"sampleCount\":%zu", samples->start, samples->count);
    print_digits(out, "samples", &samples->digits);
}

static void print_capture(FILE *out, const struct capture *capture)
{
    static const char *const keys[PROPERTY_KINDS] = {[PROPERTY_ARCH] = "arch",
                                                     [PROPERTY_KERNEL] = "kernel",
                                                     [PROPERTY_HOSTNAME] = "host",
                                                     [PROPERTY_COMMAND] = "command",
                                                     [PROPERTY_WRITER] = "writer"};
    /* Pages get passed around, so this machine's folders stay out of them. */
    fputs("{\"name\":", out);
    json_string(out, name_printable(path_last_part(capture->path)));
    for (size_t i = 0; i < PROPERTY_KINDS; i++) {
        fprintf(out, ",\"%s\":", keys[i]);
        json_string(out, capture->properties[i]);
    }
    fprintf(out, ",\"date\":%llu,\"cpus\":%zu,\"lost\":%llu,\"throttles\":%llu,\"complete\":%d}",
            capture->machine.wall_ns / 1000000, capture->cpus.count, capture->lost,
            capture->throttles, capture->complete);
}

static void print_side(FILE *out, const struct page_side *side, struct keyset *functions)
{
    const struct profile *profile = side->tally->profile;
    fputs("{\"captures\":[", out);
    for (size_t i = 0; i < profile->captures.count; i++) {
        fputs(i ? "," : "", out);
        print_capture(out, profile->captures.items[i]);
    }
    fputs("],\"events\":[", out);
    for (size_t i = 0; i < profile->events.count; i++) {
        fputs(i ? "," : "", out);
        json_string(out, profile->events.items[i].name);
    }
    fputs("],\"counts\":", out);
    page_counts_print(out, &side->counts);
    print_nodes(out, side->tree, functions);
    print_rows(out, side);
    print_samples(out, &side->samples);
    putc_unlocked('}', out);
}

/* Files are numbered from 1 in the order of their first use, where the name stands instead. */
static void print_functions(FILE *out, const struct keyset *functions)
{
    struct table files = {0};
    for (size_t i = 0; i < functions->count; i++) {
        const struct page_function *function = keyset_item(functions, i);
        const char *file = name_intern(function->file ? function->file : "");
        u32 *number = table_slot(&files, name_number(file));
        fprintf(out, "%s[%llu,", i ? "," : "", function->kind);
        json_string(out, function->name ? function->name : "");
        putc_unlocked(',', out);
        if (*number) {
            fprintf(out, "%u", *number);
        } else {
            *number = (u32)files.count;
            json_string(out, file);
        }
        putc_unlocked(']', out);
    }
    table_free(&files);
}

void page_print(FILE *out, const struct page_side *current, const struct page_side *baseline,
                bool filtered)
{
    struct keyset functions = {.key_size = offsetof(struct page_function, file),
                               .item_size = sizeof(struct page_function)};
    fwrite(page_source, 1, sizeof page_source, out);
    fprintf(out, "<script id=\"data\" type=\"application/json\">{\"filtered\":%d,\"sides\":[",
            filtered);
    print_side(out, current, &functions);
    if (baseline) {
        putc_unlocked(',', out);
        print_side(out, baseline, &functions);
    }
    fputs("],\"functions\":[", out);
    print_functions(out, &functions);
    fputs("]}</script>\n", out);
    keyset_free(&functions);
}
