/* Judges candidate files against a dso, and keeps the best that match in a binary. */
#ifndef HOST_MATCH_H
#define HOST_MATCH_H

#include "core/fingerprint.h"
#include "platform/host/files/binary.h"
#include "platform/host/machine/dso.h"

/* Its owner closes the binary, whose `runtime` is NULL until something matches. */
struct match {
    const struct dso *dso;
    struct binary binary;
    /* The capture's; where that has none, that of the first file taken. */
    struct identity identity;
    const char *refusal;     /* interned: the first file that should have matched, and why not */
    const char *stale_debug; /* likewise, for a separate debug file */
};

void match_start(struct match *match, const struct dso *dso);
/* Opens the file, which may be compressed if it is a module, and keeps it if it is of use. */
void match_path(struct match *match, const char *path);
/* Takes over the file. */
void match_elf(struct match *match, struct elf *elf);
void match_refuse(struct match *match, const char *path, const char *reason);

bool match_has_symbols(const struct match *match);
/* No further file could add anything. */
bool match_is_complete(const struct match *match);
/* The name of the runtime file's separate debug file; NULL if it gives none. */
const char *match_debug_link(const struct match *match);

#endif
