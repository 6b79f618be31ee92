#include "platform/host/commands/reading.h"

#include "platform/common/message.h"
#include "platform/host/symbols/symbols.h"

enum { SAMPLES_BETWEEN_PREPARING = 2048 };

bool reading_open(struct reading *reading)
{
    struct error error;
    reading->tally.profile = &reading->session.profile;
    if (reading->tally.fields & FIELD_BIT(FIELD_TIME) || filter_has_times(reading->filter))
        reading->session.options.untimed = false;
    if (!session_open(&reading->session))
        return false;
    return filter_prepare(reading->filter, &reading->session.options, &error) ||
           !message_failure(&error);
}

bool reading_admit(struct reading *reading, const struct profile_sample *sample,
                   struct weight weight)
{
    if (!filter_range(reading->filter, sample))
        return false;
    while (reading->wholes.count <= sample->event)
        *ARRAY_PUSH(reading->wholes) = (struct weight){0};
    weight_add(&reading->wholes.items[sample->event], weight);
    return filter_thread(reading->filter, sample);
}

bool reading_next(struct reading *reading, u64 scale)
{
    struct profile_sample sample;
    if (!session_next(&reading->session, &sample)) {
        tally_end(&reading->tally);
        return false;
    }
    if (reading->names_follow && reading->session.samples_read % SAMPLES_BETWEEN_PREPARING == 0)
        symbols_prepare(reading->session.symbols);
    struct weight weight = {sample.period * scale, scale};
    if (reading_admit(reading, &sample, weight))
        tally_add(&reading->tally, &sample, weight);
    return true;
}

struct weight reading_whole(const struct reading *reading, u32 event)
{
    return event < reading->wholes.count ? reading->wholes.items[event] : (struct weight){0};
}

bool reading_has_callers(const struct reading *reading)
{
    const struct profile *profile = &reading->session.profile;
    for (size_t i = 0; i < profile->events.count; i++)
        if (profile->events.items[i].as.flags & (EVENT_CHAINS | EVENT_STACKS | EVENT_UNWOUND))
            return true;
    return false;
}

static void explain_no_samples(const struct session *session)
{
    const struct profile *profile = &session->profile;
    char names[200];
    struct text sampled = {.buffer = names, .capacity = sizeof names};
    for (size_t i = 0; i < profile->events.count; i++)
        if (profile->events.items[i].samples)
            text_printf(&sampled, "%s%s", sampled.length ? ", " : "",
                        profile->events.items[i].name);
    if (session->event && sampled.length)
        message("'%s' has no samples; these events have: %s", session->event, names);
    else if (profile->captures.items[0]->machine.content != CONTENT_SAMPLES)
        message("%s holds counts, not samples; use 'stat report'",
                profile->captures.items[0]->path);
    else if (profile->warnings.count)
        message("%s has no samples that can be read", profile->captures.items[0]->path);
    else
        message("%s has no samples%s%s; record for longer, or at a higher rate (-F)",
                profile->captures.items[0]->path, profile->events.count ? " of " : "",
                profile->events.count ? profile->events.items[0].name : "");
}

int reading_explain_nothing(const struct reading *reading)
{
    const struct session *session = &reading->session;
    const struct profile *profile = &session->profile;
    if (profile->failed)
        return STATUS_FAILED; /* session_close() says why */
    if (reading->filter->any && profile->events.count &&
        profile->events.items[session_main_event(session)].samples) {
        struct error error;
        filter_explain(reading->filter, &error);
        return message_failure(&error);
    }
    explain_no_samples(session);
    /* Damage and content that is skipped are warned of, however little they leave. */
    return profile->warnings.count ? STATUS_OK : STATUS_FAILED;
}

int reading_close(struct reading *reading, int status)
{
    tally_free(&reading->tally);
    free(reading->wholes.items);
    return session_close(&reading->session, status);
}
