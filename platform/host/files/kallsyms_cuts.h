/* Finds where the kernel's own lines of a kallsyms file can be cut into blocks that read the same
 * apart, so that only those with samples need be parsed. The caller frees `items`. */
#ifndef HOST_KALLSYMS_CUTS_H
#define HOST_KALLSYMS_CUTS_H

#include "platform/host/base/memory.h"

/* A line with a higher address than all before it. */
struct kallsyms_cut {
    u64 offset;
    u64 address;
};

typedef ARRAY(struct kallsyms_cut) kallsyms_cuts;

/* Goes only as far as the lines are in order, of no module, and just as the kernel wrote them. */
kallsyms_cuts kallsyms_find_cuts(int fd);

#endif
