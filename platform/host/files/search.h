/* The places where the host may have a dso's files, and the order in which they are tried. */
#ifndef HOST_SEARCH_H
#define HOST_SEARCH_H

#include <stdio.h>

#include "platform/host/files/match.h"
#include "platform/host/files/sysroots.h"

void search_binary(struct match *match, struct sysroots *sysroots);
/* These open a text file, or give NULL. */
FILE *search_jit_map(const struct dso *dso, const struct sysroots *sysroots);
/* The copy that perf made when it recorded this very kernel. */
FILE *search_cached_kallsyms(const struct dso *kernel);
/* See files_source(). */
char *search_source(const struct sysroots *sysroots, const char *path);

#endif
