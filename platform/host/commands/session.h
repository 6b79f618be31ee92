/* What the commands that read samples share: their input options, setting up the pipeline, and the
 * closing messages. */
#ifndef HOST_SESSION_H
#define HOST_SESSION_H

#include <time.h>

#include "platform/common/options.h"
#include "platform/host/profile/profile.h"

#define DEFAULT_CAPTURE "perflet.data"

struct symbols;

/* Starts as all zeroes. */
struct session {
    ARRAY(const char *) paths;    /* -i; perflet.data if none */
    ARRAY(const char *) sysroots; /* --sysroot, --symfs */
    const char *vmlinux;
    const char *kallsyms;
    const char *event;              /* --event */
    struct profile_options options; /* the command sets what it needs beyond paths and files */
    struct profile profile;
    struct symbols *symbols;
    /* Samples read, by dso number, for the message on missing files. */
    ARRAY(u64) dso_samples;
    bool quiet;       /* show no progress */
    u32 chosen_event; /* --event's position in the profile, plus one; 0 until it has come */
    u64 samples_read;
    time_t progress_at; /* when progress is next due; 0 before the first look at the clock */
    bool progress_shown;
};

/* Their settings are the session. The first is -i alone; the second says where binaries are, and
 * has --event. */
extern const struct option_group input_options;
extern const struct option_group sample_options;

/* False after a message; session_close() follows either way. */
bool session_open(struct session *session);
/* The next sample, of --event's event if one was named. Shows progress on a terminal. */
bool session_next(struct session *session, struct profile_sample *sample);
/* For output that holds one event: --event's, or else the first that has samples so far. */
u32 session_main_event(const struct session *session);
/* Prints the warnings and errors of reading, missing files and cut stacks, checks that standard
 * output was written, and frees the session. Returns `status`, or STATUS_FAILED. */
int session_close(struct session *session, int status);

#endif
