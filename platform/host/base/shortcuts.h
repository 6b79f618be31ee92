/* Caches and quick paths that must not change any output. Tests hold them to that by naming them in
 * the environment, as in PERFLET_WITHOUT=threads,chains. */
#ifndef HOST_SHORTCUTS_H
#define HOST_SHORTCUTS_H

#include "core/types.h"

/* Too slow for each sample: ask once. */
bool shortcut_allowed(const char *name);

#endif
