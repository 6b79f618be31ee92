/* The fields of a row of the syscall table. See record.h. */
#ifndef CORE_RECORD_SYSCALLS_H
#define CORE_RECORD_SYSCALLS_H

#include "core/types.h"

/* The text is the syscall's name. The first two fields say which row it is. */
struct syscall_record {
    u64 tid;
    u64 number;
    u64 calls;
    u64 errors;
    u64 total_ns;
    u64 longest_ns;
};

#endif
