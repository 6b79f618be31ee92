#include "platform/common/message.h"
#include "platform/host/commands/export.h"
#include "platform/host/commands/reading.h"
#include "platform/host/output/folded.h"

bool export_folded(const struct export_job *job)
{
    struct reading reading = {
        .session = *job->session, .filter = job->filter, .tally.fields = 1U << FIELD_COMM};
    struct session *session = &reading.session;
    int status = STATUS_FAILED;
    *job->session = (struct session){0};
    session->options.callers = true;
    if (reading_open(&reading)) {
        while (reading_next(&reading, 1))
            continue;
        struct call_tree tree;
        call_tree_build(&tree, &reading.tally, session->symbols,
                        &(struct call_tree_options){.detail = DETAIL_FUNCTION});
        status = folded_print(job->output, &tree, session_main_event(session), job->filter)
                     ? STATUS_OK
                     : reading_explain_nothing(&reading);
        call_tree_free(&tree);
    }
    return reading_close(&reading, status) == STATUS_OK;
}
