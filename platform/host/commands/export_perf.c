#include <errno.h>
#include <unistd.h>

#include "platform/common/capture_file.h"
#include "platform/common/message.h"
#include "platform/host/commands/export.h"
#include "platform/host/output/perf/writer.h"

static void on_record(void *context, const struct capture *capture, const struct record *record)
{
    struct perf_writer *writer = context;
    if (writer->profile->captures.count == 1)
        perf_write_record(writer, capture, record);
}

static bool write_kallsyms(const struct export_job *job)
{
    byte_array text = {0};
    if (!job->seekable || !perf_kallsyms(&job->session->profile, &text))
        return true;
    char *path = memory_printf("%s.kallsyms", job->path);
    int fd = capture_file_create(path);
    bool written = fd >= 0 && write_all(fd, text.items, text.count);
    if (written)
        message("for kernel names, give perf --kallsyms=%s", path);
    else
        message("cannot write %s: %s", path, strerror(errno));
    if (fd >= 0)
        close(fd);
    free(path);
    free(text.items);
    return written;
}

static bool convert(struct session *session, struct perf_writer *writer)
{
    struct profile *profile = &session->profile;
    struct profile_sample sample;
    if (!session_open(session))
        return false;
    if (profile->captures.items[0]->machine.content == CONTENT_SYSCALLS) {
        message("perf.data cannot hold a table of system calls; `stat report` prints it");
        return false;
    }
    while (session_next(session, &sample) && profile->captures.count == 1 && !ferror(writer->out))
        perf_write_sample(writer, &sample);
    if (profile->captures.count > 1) {
        profile->failed = true;
        error_set(&profile->error,
                  "perf.data holds one recording, and %s has another; convert each alone",
                  profile->captures.items[1]->path);
    }
    return !profile->failed;
}

bool export_perf(const struct export_job *job)
{
    struct perf_writer writer = {
        .out = job->output, .is_pipe = !job->seekable, .profile = &job->session->profile};
    job->session->options.callers = true;
    job->session->options.on_record = on_record;
    job->session->options.context = &writer;
    bool converted = convert(job->session, &writer);
    if (converted)
        perf_write_end(&writer);
    perf_writer_free(&writer);
    return converted && write_kallsyms(job);
}
