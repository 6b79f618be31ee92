#include "platform/common/message.h"
#include "platform/host/commands/export.h"
#include "platform/host/commands/reading.h"
#include "platform/host/output/folded.h"

static void tell_of_other_events(const struct session *session)
{
    const struct event *events = session->profile.events.items;
    u32 shown = session_main_event(session);
    char names[200];
    struct text others = {.buffer = names, .capacity = sizeof names};
    for (u32 i = 0; i < session->profile.events.count; i++)
        if (i != shown && events[i].samples)
            text_printf(&others, "%s%s", others.length ? ", " : "", events[i].name);
    if (others.length)
        message("these stacks are of %s; --event also gives %s", events[shown].name, names);
}

bool export_folded(const struct export_job *job)
{
    struct reading reading = {
        .session = *job->session, .filter = job->filter, .tally.fields = FIELD_BIT(FIELD_COMM)};
    struct session *session = &reading.session;
    int status = STATUS_FAILED;
    *job->session = (struct session){0};
    session->options.callers = session->options.untimed = true;
    if (reading_open(&reading)) {
        while (reading_next(&reading, 1))
            continue;
        struct call_tree tree;
        call_tree_build(&tree, &reading.tally, session->symbols,
                        &(struct call_tree_options){.detail = DETAIL_FUNCTION});
        status = !session->profile.failed &&
                         folded_print(job->output, &tree, session_main_event(session), job->filter)
                     ? STATUS_OK
                     : reading_explain_nothing(&reading);
        call_tree_free(&tree);
        if (status == STATUS_OK && !session->event)
            tell_of_other_events(session);
    }
    return reading_close(&reading, status) == STATUS_OK;
}
