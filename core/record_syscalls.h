/* The fields of a row of the syscall table. See record.h. */
#ifndef CORE_RECORD_SYSCALLS_H
#define CORE_RECORD_SYSCALLS_H

#include "core/types.h"

/* The text is the syscall's name. The first two fields say which row it is. A thread's rows follow
 * its RECORD_COMM, and a RECORD_ROUND ends the table, after a RECORD_LOST if events were dropped.
 */
struct syscall_record {
    u64 tid; /* 0 for all threads together; UNKNOWN_ID for those that have no rows of their own */
    u64 syscall; /* the same for the same name throughout a capture */
    u64 calls;
    u64 errors;
    u64 total_ns;
    u64 longest_ns;
    u64 interval_end_ns; /* since the start; 0 if the table is for the whole run */
};

#endif
