/* A copy of the board's /proc/kallsyms, which may be from another boot of the same kernel. */
#ifndef HOST_KALLSYMS_H
#define HOST_KALLSYMS_H

#include "core/text.h"
#include "platform/host/files/symbol_list.h"

struct kallsyms;

/* NULL if the file holds no usable symbols. */
struct kallsyms *kallsyms_read(FILE *file, struct error *error);
/* The symbols of a kernel or module, and how far above them its code lay during the capture. NULL
 * if it has none, or if they cannot be that code's: then `*stale` is set. */
struct symbol_list *kallsyms_for(const struct kallsyms *kallsyms, const struct dso *dso, u64 *slide,
                                 bool *stale);
/* Takes NULL too. */
void kallsyms_free(struct kallsyms *kallsyms);

#endif
