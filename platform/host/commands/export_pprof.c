#include "platform/common/message.h"
#include "platform/host/base/tool.h"
#include "platform/host/commands/export.h"
#include "platform/host/commands/reading.h"
#include "platform/host/histogram/filter_stack.h"
#include "platform/host/output/pprof.h"

static void drop_filtered_rows(struct reading *reading)
{
    struct tally *tally = &reading->tally;
    size_t kept = 0;
    for (size_t i = 0; i < tally->rows.count; i++)
        if (filter_stack(reading->filter, &tally->profile->stacks, reading->session.symbols,
                         tally->rows.items[i].stack))
            tally->rows.items[kept++] = tally->rows.items[i];
    tally->rows.count = kept;
}

struct compression {
    struct tool *gzip;
    FILE *out;
};

static void pass_through(const struct compression *compression, const u8 **bytes, size_t *size)
{
    u8 output[65536];
    size_t got = tool_exchange(compression->gzip, bytes, size, output, sizeof output);
    fwrite(output, 1, got, compression->out);
}

static void compress(void *context, const u8 *bytes, size_t size)
{
    const struct compression *compression = context;
    while (size && !tool_ended(compression->gzip))
        pass_through(compression, &bytes, &size);
}

static int write_profile(struct reading *reading, FILE *out)
{
    struct error error;
    while (reading_next(reading, 1))
        continue;
    drop_filtered_rows(reading);
    if (!reading->tally.rows.count || reading->session.profile.failed)
        return reading_explain_nothing(reading);
    struct compression compression = {tool_start((const char *[]){"gzip", "-1n", NULL}, &error),
                                      out};
    if (!compression.gzip)
        return message_failure(&error);
    pprof_encode(&reading->tally, reading->session.symbols, session_main_event(&reading->session),
                 compress, &compression);
    tool_end_input(compression.gzip);
    while (!tool_ended(compression.gzip))
        pass_through(&compression, &(const u8 *){NULL}, &(size_t){0});
    return tool_finish(compression.gzip, &error) ? STATUS_OK : message_failure(&error);
}

bool export_pprof(const struct export_job *job)
{
    struct reading reading = {.session = *job->session,
                              .filter = job->filter,
                              .tally.fields = FIELD_BIT(FIELD_COMM) | FIELD_BIT(FIELD_PID) |
                                              FIELD_BIT(FIELD_TID)};
    *job->session = (struct session){0};
    reading.session.options.callers = true;
    int status = reading_open(&reading) ? write_profile(&reading, job->output) : STATUS_FAILED;
    return reading_close(&reading, status) == STATUS_OK;
}
