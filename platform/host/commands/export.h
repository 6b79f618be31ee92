/* The formats of `export`. The command opens and closes the output file. */
#ifndef HOST_EXPORT_H
#define HOST_EXPORT_H

#include <stdio.h>

#include "platform/host/commands/session.h"
#include "platform/host/histogram/filter.h"

struct export_job {
    struct session *session;  /* not yet open: the format sets the options that it needs */
    struct session *baseline; /* --baseline, likewise; or NULL */
    struct filter *filter;    /* for the formats that summarise */
    const char *path;         /* of the output */
    FILE *output;
    bool seekable; /* the output is a regular file */
};

/* Each returns false after a message. */
bool export_folded(const struct export_job *job);
bool export_perf(const struct export_job *job);
bool export_pprof(const struct export_job *job);
bool export_html(const struct export_job *job);
bool export_perflet(const struct export_job *job);

#endif
