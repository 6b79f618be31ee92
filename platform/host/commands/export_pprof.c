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

static int write_profile(struct reading *reading, FILE *out)
{
    byte_array plain = {0};
    tool_output compressed = {0};
    struct error error;
    while (reading_next(reading, 1))
        continue;
    drop_filtered_rows(reading);
    if (!reading->tally.rows.count || reading->session.profile.failed)
        return reading_explain_nothing(reading);
    pprof_encode(&plain, &reading->tally, reading->session.symbols,
                 session_main_event(&reading->session));
    bool made = tool_run((const char *const[]){"gzip", "-1n", NULL}, plain.items, plain.count,
                         2 * plain.count + 1024, &compressed, &error);
    if (made)
        fwrite(compressed.items, 1, compressed.count, out);
    free(plain.items);
    free(compressed.items);
    return made ? STATUS_OK : message_failure(&error);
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
