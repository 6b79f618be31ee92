/* A piece of code that was mapped on the board: one for each distinct path and identity, shared by
 * all processes and captures. Kernels, modules, vDSOs and JIT code are apart for each capture. */
#ifndef HOST_DSO_H
#define HOST_DSO_H

#include "platform/host/base/table.h"
#include "platform/host/machine/capture.h"

enum dso_kind { DSO_UNKNOWN, DSO_FILE, DSO_VDSO, DSO_JIT, DSO_KERNEL, DSO_MODULE };

/* A symbol that travelled in the capture. */
struct carried_symbol {
    u64 start;
    u64 size;
    const char *name; /* interned, as recorded */
};

struct dso {
    u32 number; /* counts from 0 */
    enum dso_kind kind;
    const char *path; /* interned, as recorded; "/tmp/perf-PID.map" for JIT code */
    const char *name; /* printable, as perf shows it: "libc.so.6", "[kernel.kallsyms]", "[e1000]" */
    const struct capture *capture; /* the first that mapped it */
    enum identity_kind identity_kind;
    u32 identity_size;
    u8 identity[IDENTITY_MOST_BYTES];
    /* Kernel: the address of `reference`, such as "_text". Module: where it was loaded. */
    u64 base;
    const char *reference;
    struct dso *kernel;  /* a module's kernel, which holds the carried symbols of both */
    bool self_contained; /* the carried symbols are all there is: look for no file */
    ARRAY(struct carried_symbol) symbols; /* in order of arrival; grows while reading */
    ARRAY(u8) image;                      /* a vDSO's bytes, if they travelled */
};

enum { SMALLEST_PAGE = 4096 }; /* the kernel and its modules move by multiples of it */

static inline const struct dso *dso_symbol_holder(const struct dso *dso)
{
    return dso->kernel ? dso->kernel : dso;
}

/* A place in a dso. The offset is into the file for DSO_FILE and DSO_VDSO; for the other kinds it
 * is the address on the board. */
struct place {
    struct dso *dso;
    u64 offset;
};

/* Owns the dsos of all captures that are read together. */
struct dso_set {
    ARRAY(struct dso *) all;
    struct table by_identity;
};

/* A new dso with no path, owned by the set. */
struct dso *dso_add(struct dso_set *dsos, const struct capture *capture, enum dso_kind kind);
/* Gives the dso the record's kind, path, name and identity. */
void dso_describe(struct dso *dso, const struct record *map);
/* The dso that a process's or module's map record refers to, added if it is new. */
struct dso *dso_of_map(struct dso_set *dsos, const struct capture *capture,
                       const struct record *map);
void dso_set_free(struct dso_set *dsos);

#endif
