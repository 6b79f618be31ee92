#include "core/syscalls/print.h"

#include "core/ratio.h"

enum { TIME_WIDTH = 14, THREAD_WIDTH = 23, NAME_WIDTH = 22, FIGURE_WIDTH = 12, MOST_LABEL = 48 };
enum { FIGURES = 5, NS_IN_US = 1000, NS_IN_MS = 1000000, NS_IN_SECOND = 1000000000 };

/* For JSON and for the heading alike. */
static const char figure_names[FIGURES][11] = {"calls", "errors", "total-ms", "mean-us",
                                               "longest-us"};

static void print_labels(struct row *row, const struct syscall_record *of, const char *time,
                         const char *thread, const char *name)
{
    if (of->interval_end_ns)
        row_number(row, "interval", TIME_WIDTH, time);
    if (of->tid)
        row_text(row, "thread", -THREAD_WIDTH, thread);
    row_text(row, "syscall", -NAME_WIDTH, name);
}

static void print_row(struct row *row, const struct syscall_record *of, const char *thread,
                      const char *name)
{
    char digits[RATIO_TEXT_SIZE];
    const u64 values[FIGURES] = {of->calls, of->errors, of->total_ns,
                                 ratio_scale(of->total_ns, 1, MAXIMUM(of->calls, 1)),
                                 of->longest_ns};
    static const u32 units[FIGURES] = {1, 1, NS_IN_MS, NS_IN_US, NS_IN_US};
    print_labels(row, of, ratio_format(digits, of->interval_end_ns, 1, NS_IN_SECOND, 9), thread,
                 name);
    for (unsigned i = 0; i < FIGURES; i++)
        row_number(row, figure_names[i], FIGURE_WIDTH,
                   ratio_format(digits, values[i], 1, units[i], units[i] > 1 ? 3 : 0));
    row_end(row);
}

static void print_syscall(struct syscall_printer *printer, const struct record *record)
{
    const struct syscall_record *of = &record->as.syscall;
    struct syscall_record *total = &printer->total;
    struct row *row = &printer->row;
    char thread[MOST_LABEL];
    char name[MOST_LABEL];
    if (!printer->in_table && layout_is_columns(&row->layout)) {
        row_end(row);
        print_labels(row, of, "time", "thread", "syscall");
        for (unsigned i = 0; i < FIGURES; i++)
            row_number(row, "", FIGURE_WIDTH, figure_names[i]);
        row_end(row);
    }
    printer->in_table = true;
    text_format(thread, sizeof thread, of->tid == UNKNOWN_ID ? "others" : "%s-%u",
                of->tid == printer->named_tid ? printer->thread_name : "", (u32)of->tid);
    row_clean_name(row, thread);
    row_clean_name(row, text_copy(name, sizeof name, record->text));
    print_row(row, of, thread, name);

    total->tid = of->tid;
    total->interval_end_ns = of->interval_end_ns;
    total->calls += of->calls;
    total->errors += of->errors;
    total->total_ns += of->total_ns;
    total->longest_ns = MAXIMUM(total->longest_ns, of->longest_ns);
}

/* Scripts get the loss as a row, in the shape of the others. */
static void print_loss(struct syscall_printer *printer, u64 count)
{
    struct syscall_record lost = {.tid = printer->total.tid,
                                  .calls = count,
                                  .interval_end_ns = printer->total.interval_end_ns};
    if (layout_is_columns(&printer->row.layout))
        text_printf(printer->row.text, "%llu events were dropped, so counts are low\n", count);
    else
        print_row(&printer->row, &lost, "", "<dropped>");
}

void syscall_print(struct syscall_printer *printer, const struct record *record)
{
    if (record->kind == RECORD_SYSCALL) {
        print_syscall(printer, record);
    } else if (record->kind == RECORD_COMM) {
        printer->named_tid = record->as.comm.tid;
        text_copy(printer->thread_name, sizeof printer->thread_name, record->text);
    } else if (record->kind == RECORD_LOST) {
        print_loss(printer, record->as.lost.count);
    } else if (record->kind == RECORD_ROUND) {
        if (layout_is_columns(&printer->row.layout))
            print_row(&printer->row, &printer->total, "", "total");
        bytes_fill(&printer->total, 0, sizeof printer->total);
        printer->in_table = false;
    }
}
