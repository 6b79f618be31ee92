/* What the two halves of `diff` share: one compares samples, the other counts. */
#ifndef HOST_DIFF_H
#define HOST_DIFF_H

#include "platform/host/output/change_table.h"

struct diff_request {
    const char *paths[SIDES];
    const char *event; /* or NULL for all */
    struct change_layout layout;
    bool has_limit;
    double limit; /* --fail-above */
};

/* Only a regular file can be looked into beforehand; for a pipe this is false. */
bool diff_holds_counts(const char *path);
/* Returns the exit status. */
int diff_counts(const struct diff_request *request);

#endif
