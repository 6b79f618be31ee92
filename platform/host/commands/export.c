#include "platform/host/commands/export.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/common/capture_file.h"
#include "platform/common/message.h"

struct format {
    const char *name;
    bool (*write)(const struct export_job *job);
    bool binary;
    bool is_capture; /* whole, so unfiltered; private, and an earlier one is kept */
};

static const struct format formats[] = {
    {"folded", export_folded, false, false}, {"html", export_html, false, false},
    {"pprof", export_pprof, true, false},    {"perf", export_perf, true, true},
    {"perflet", export_perflet, true, true},
};

struct export
{
    const struct format *format;
    const char *path;
    char *draft; /* written in the file's stead, so that a failure leaves an earlier one as it is */
    struct session session;
    struct session baseline;
    struct filter filter;
};

enum { OPTION_FORMAT, OPTION_OUTPUT, OPTION_BASELINE, OPTION_BASELINE_SYSROOT };

static bool set_option(void *settings, unsigned index, const char *value, struct error *error)
{
    struct export *export = settings;
    if (index == OPTION_OUTPUT) {
        export->path = value;
    } else if (index == OPTION_BASELINE) {
        *ARRAY_PUSH(export->baseline.paths) = value;
    } else if (index == OPTION_BASELINE_SYSROOT) {
        *ARRAY_PUSH(export->baseline.sysroots) = value;
    } else {
        export->format = NULL;
        for (size_t i = 0; i < LENGTH_OF(formats); i++)
            if (!strcasecmp(value, formats[i].name))
                export->format = &formats[i];
        return export->format || error_set(error, "give folded, html, pprof, perf or perflet");
    }
    return true;
}

static const struct option_group export_options = {
    "--format=KIND\tfolded, html, pprof, perf, or perflet (self-contained, with its symbols)\n"
    "-o, --output=FILE\twhere to write (default -, standard output)\n"
    "--baseline=FILE\thtml: an earlier capture to compare with\n"
    "--baseline-sysroot=DIR\thtml: where the baseline's binaries are (default --sysroot)\n",
    set_option};

static bool overwrites(const char *path, const struct session *session)
{
    struct stat output, input;
    for (size_t i = 0; i < session->paths.count; i++)
        if (!stat(path, &output) && !stat(session->paths.items[i], &input) &&
            output.st_dev == input.st_dev && output.st_ino == input.st_ino)
            return true;
    return false;
}

static const char *find_conflict(const struct export *export)
{
    const struct format *format = export->format;
    if (!format)
        return "say what to write with --format folded, html, pprof, perf or perflet";
    if (format->binary && !strcmp(export->path, "-") && isatty(STDOUT_FILENO))
        return "this format is binary and would garble the terminal; name a file with -o";
    if (export->baseline.paths.count && format->write != export_html)
        return "--baseline is for --format html; `diff` compares captures as text";
    if (export->filter.any && format->is_capture)
        return "filters are for --format folded, html and pprof; a capture is converted whole";
    if (overwrites(export->path, &export->session) || overwrites(export->path, &export->baseline))
        return "the output would overwrite the input; name another file with -o";
    return NULL;
}

static const char *unfinished_draft;

static void remove_draft_and_end(int number)
{
    if (unfinished_draft)
        unlink(unfinished_draft);
    signal(number, SIG_DFL);
    raise(number);
}

static void remove_if_interrupted(const char *draft)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
    unfinished_draft = draft;
    for (size_t i = 0; i < LENGTH_OF(numbers); i++)
        if (signal(numbers[i], remove_draft_and_end) == SIG_IGN)
            signal(numbers[i], SIG_IGN);
}

static FILE *open_output(struct export *export)
{
    if (!strcmp(export->path, "-"))
        return stdout;
    int fd;
    if (capture_file_is_plain(export->path)) {
        export->draft = memory_printf("%s.XXXXXX", export->path);
        fd = mkstemp(export->draft);
        remove_if_interrupted(export->draft);
        mode_t mask = umask(0);
        umask(mask);
        if (fd >= 0 && !export->format->is_capture)
            fchmod(fd, 0666 & ~mask);
    } else {
        fd = capture_file_create(export->path);
    }
    return fd < 0 ? NULL : fdopen(fd, "w");
}

/* Creating a capture's file sets an earlier one aside; the draft then takes its place. */
static bool keep_draft(const struct export *export)
{
    if (export->format->is_capture) {
        int fd = capture_file_create(export->path);
        if (fd < 0)
            return false;
        close(fd);
    }
    return !rename(export->draft, export->path);
}

static int write_export(struct export *export)
{
    struct export_job job = {
        .session = &export->session, .filter = &export->filter, .path = export->path};
    if (export->baseline.paths.count) {
        job.baseline = &export->baseline;
        job.baseline->event = export->session.event;
        for (size_t i = 0, own = job.baseline->sysroots.count;
             !own && i < job.session->sysroots.count; i++)
            *ARRAY_PUSH(job.baseline->sysroots) = job.session->sysroots.items[i];
    }
    job.output = open_output(export);
    bool saved = job.output, made = true;
    if (job.output) {
        job.seekable = export->draft;
        made = export->format->write(&job) && !job.session->profile.failed &&
               !export->baseline.profile.failed;
    }
    if (job.output && job.output != stdout) {
        saved = !ferror(job.output);
        saved = !fclose(job.output) && saved && (!made || !export->draft || keep_draft(export));
    }
    if (!saved)
        message("cannot write %s: %s", export->path, strerror(errno));
    if (job.output && export->draft && !(made && saved))
        unlink(export->draft);
    return made && saved ? STATUS_OK : STATUS_FAILED;
}

extern const struct command export_command;

static int run_export(char **arguments)
{
    struct export export = {.path = "-"};
    options_parse(&export_command,
                  (void *[]){&export, &export.session, &export.session, &export.filter}, arguments);
    if (!export.session.paths.count)
        *ARRAY_PUSH(export.session.paths) = DEFAULT_CAPTURE;
    const char *conflict = find_conflict(&export);
    if (conflict)
        message("%s", conflict);
    int status = conflict ? STATUS_WRONG_CALL : write_export(&export);
    unfinished_draft = NULL;
    free(export.draft);
    filter_free(&export.filter);
    return session_close(&export.session, session_close(&export.baseline, status));
}

const struct command export_command = {
    "export",      "",         "convert a capture for other tools, or to a page with a flame graph",
    OPERANDS_NONE, run_export, {&export_options, &input_options, &sample_options, &filter_options}};
