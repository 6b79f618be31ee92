/* Prints the syscall table from its records, live on the board and again on the host. The caller
 * owns the printer: it sets the row's text and layout, and leaves the rest zero. */
#ifndef CORE_SYSCALLS_PRINT_H
#define CORE_SYSCALLS_PRINT_H

#include "core/fields.h"
#include "core/threadmap.h"

struct syscall_printer {
    struct row row;
    bool in_table;
    u64 named_tid;
    char thread_name[THREAD_NAME_SIZE];
    struct syscall_record total;
};

/* Takes every record of a capture with CONTENT_SYSCALLS, in order. The caller flushes the text. */
void syscall_print(struct syscall_printer *printer, const struct record *record);

#endif
