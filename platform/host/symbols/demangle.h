/* C++ and Rust names as perf shows them: no parameters, no hashes. One c++filt serves a whole run,
 * and sees each name once. All names, in and out, are interned. */
#ifndef HOST_DEMANGLE_H
#define HOST_DEMANGLE_H

#include "platform/host/base/tool.h"
#include "platform/host/files/files.h"

/* Starts as zeroes but for `files`, which is told if the tool fails. */
struct demangler {
    struct files *files;
    struct tool *tool;
    bool failed;
    ARRAY(const char *) shown; /* by name number; NULL if not yet wanted */
    ARRAY(const char *) waiting;
    size_t answered;
};

/* Queues a name, so that many go to the tool at once. */
void demangler_want(struct demangler *demangler, const char *name);
/* Printable. A name that is not mangled, or cannot be demangled, stays as it is. */
const char *demangler_get(struct demangler *demangler, const char *name);
void demangler_free(struct demangler *demangler);

#endif
