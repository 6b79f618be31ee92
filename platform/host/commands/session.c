#include "platform/host/commands/session.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "platform/common/message.h"
#include "platform/host/symbols/symbols.h"
#include "platform/host/unwind/unwind.h"

enum { SAMPLES_BETWEEN_CLOCK_CHECKS = 16384 };

static bool set_input(void *settings, unsigned index, const char *value, struct error *error)
{
    struct session *session = settings;
    (void)index, (void)error;
    *ARRAY_PUSH(session->paths) = value;
    return true;
}

const struct option_group input_options = {
    "-i, --input=FILE\tcapture, folder of captures, or - (default perflet.data); repeat to merge\n",
    set_input};

enum { OPTION_SYSROOT, OPTION_SYMFS, OPTION_VMLINUX, OPTION_KALLSYMS, OPTION_EVENT };

static bool set_sample_option(void *settings, unsigned index, const char *value,
                              struct error *error)
{
    struct session *session = settings;
    (void)error;
    if (index == OPTION_VMLINUX)
        session->vmlinux = value;
    else if (index == OPTION_KALLSYMS)
        session->kallsyms = value;
    else if (index == OPTION_EVENT)
        session->event = value;
    else
        *ARRAY_PUSH(session->sysroots) = value;
    return true;
}

const struct option_group sample_options = {
    "--sysroot=DIR\twhere the board's binaries are: a root file system or build folder; "
    "repeatable\n"
    "--symfs=DIR\tthe same as --sysroot\n"
    "-k, --vmlinux=FILE\tthe board's kernel image, with symbols\n"
    "--kallsyms=FILE\ta copy of the board's /proc/kallsyms\n"
    "--event=NAME\tuse only this event's samples\n",
    set_sample_option};

/* The whole name wins over one that only adds modifiers, as "cycles:u" does to "cycles". */
static void find_chosen_event(struct session *session)
{
    for (size_t i = session->profile.events.count; i--;) {
        const char *rest = text_after(session->profile.events.items[i].name, session->event);
        if (rest && (!*rest || *rest == ':'))
            session->chosen_event = (u32)i + 1;
        if (rest && !*rest)
            break;
    }
}

static void fail_on_unknown_event(struct session *session)
{
    struct profile *profile = &session->profile;
    struct text text = {.buffer = profile->error.message,
                        .capacity = sizeof profile->error.message};
    text_printf(&text, "the capture has no event '%s'; it has", session->event);
    for (size_t i = 0; i < profile->events.count; i++)
        text_printf(&text, "%s %s", i ? "," : "", profile->events.items[i].name);
    profile->failed = true;
}

bool session_open(struct session *session)
{
    struct profile *profile = &session->profile;
    if (!session->paths.count)
        *ARRAY_PUSH(session->paths) = DEFAULT_CAPTURE;
    session->options.paths = session->paths.items;
    session->options.path_count = session->paths.count;
    session->options.files =
        files_new(&(struct files_options){session->sysroots.items, session->sysroots.count,
                                          session->vmlinux, session->kallsyms},
                  &profile->error);
    if (!session->options.files || !profile_open(profile, &session->options)) {
        message_failure(&profile->error);
        profile->failed = false;
        return false;
    }
    session->symbols = symbols_new(session->options.files, &profile->stacks);
    if (session->event)
        find_chosen_event(session);
    return true;
}

static void show_progress(struct session *session)
{
    time_t now = time(NULL);
    if (!session->progress_at)
        session->progress_at = now + 2;
    /* Output to the same terminal is progress enough, and would be garbled. */
    bool prints_as_it_goes = session->options.symbols_first && isatty(STDOUT_FILENO);
    if (now < session->progress_at || session->quiet || prints_as_it_goes || !isatty(STDERR_FILENO))
        return;
    print_to(STDERR_FILENO, "\r%llu samples read", session->samples_read);
    session->progress_at = now + 1;
    session->progress_shown = true;
}

static void clear_progress(struct session *session)
{
    if (session->progress_shown)
        print_to(STDERR_FILENO, "\r\033[K");
    session->progress_shown = false;
}

static void count_for_dso(struct session *session, const struct profile_sample *sample)
{
    while (session->dso_samples.count <= sample->dso)
        *ARRAY_PUSH(session->dso_samples) = 0;
    session->dso_samples.items[sample->dso]++;
}

bool session_next(struct session *session, struct profile_sample *sample)
{
    struct profile *profile = &session->profile;
    while (profile_next(profile, sample)) {
        if (++session->samples_read % SAMPLES_BETWEEN_CLOCK_CHECKS == 0)
            show_progress(session);
        if (session->event && !session->chosen_event)
            find_chosen_event(session);
        if (!session->event || sample->event + 1 == session->chosen_event) {
            count_for_dso(session, sample);
            return true;
        }
    }
    clear_progress(session);
    if (session->event && !session->chosen_event)
        find_chosen_event(session);
    if (session->event && !session->chosen_event && !profile->failed)
        fail_on_unknown_event(session);
    return false;
}

u32 session_main_event(const struct session *session)
{
    if (session->chosen_event)
        return session->chosen_event - 1;
    for (u32 i = 0; i < session->profile.events.count; i++)
        if (session->profile.events.items[i].samples)
            return i;
    return 0;
}

static void tell_of_cut_stacks(const struct profile *profile)
{
    u64 cut = profile->unwound - profile->cuts[CUT_NONE];
    if (!cut)
        return;
    fprintf(stderr, "%s: %llu of %llu stacks (%.1f%%) are cut short:\n", program_name, cut,
            profile->unwound, 100.0 * (double)cut / (double)profile->unwound);
    for (int why = CUT_NONE + 1; why < CUT_KINDS; why++)
        if (profile->cuts[why])
            fprintf(stderr, "  %llu: %s; %s\n", profile->cuts[why],
                    unwind_cut_reason((enum stack_cut)why), unwind_cut_remedy((enum stack_cut)why));
}

static void tell_of_files(const struct session *session)
{
    char *text = files_message(session->options.files, session->dso_samples.items,
                               session->dso_samples.count);
    if (text)
        fprintf(stderr, "%s: %s\n", program_name, text);
    free(text);
}

int session_close(struct session *session, int status)
{
    struct profile *profile = &session->profile;
    clear_progress(session);
    if (fflush(stdout) || ferror(stdout)) {
        message("cannot write the output: %s", strerror(errno));
        clearerr(stdout);
        status = STATUS_FAILED;
    }
    for (size_t i = 0; i < profile->warnings.count; i++)
        message("%s", profile->warnings.items[i]);
    if (profile->failed) {
        status = message_failure(&profile->error);
    } else if (session->symbols) {
        tell_of_files(session);
        tell_of_cut_stacks(profile);
    }
    symbols_free(session->symbols);
    profile_close(profile);
    files_free(session->options.files);
    free(session->paths.items);
    free(session->sysroots.items);
    free(session->dso_samples.items);
    *session = (struct session){0};
    return status;
}
