/* A copy of the board's /proc/kallsyms, which may be from another boot of the same kernel. It
 * owns its parts, and a descriptor to read them by as they are wanted. */
#ifndef HOST_KALLSYMS_H
#define HOST_KALLSYMS_H

#include <stdio.h>

#include "core/text.h"
#include "platform/host/machine/dso.h"

struct kallsyms;
struct kallsyms_part;

/* NULL if the file holds no usable symbols. */
struct kallsyms *kallsyms_read(FILE *file, struct error *error);
/* The symbols of a kernel or module, and how far above them its code lay during the capture. NULL
 * if it has none, or if they cannot be that code's: then `*stale` is set. */
struct kallsyms_part *kallsyms_for(const struct kallsyms *kallsyms, const struct dso *dso,
                                   u64 *slide, bool *stale);
bool kallsyms_find(struct kallsyms_part *part, u64 address, struct carried_symbol *symbol);
/* Takes NULL too. */
void kallsyms_free(struct kallsyms *kallsyms);

#endif
