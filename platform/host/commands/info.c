/* `info`: what a capture is of, and whether it is whole. */
#include <stdio.h>

#include "platform/common/message.h"
#include "platform/host/commands/session.h"
#include "platform/host/output/json.h"

/* Prints each fact as a line of text or as a member of a JSON object. */
struct facts {
    bool json;
    bool any;
};

static void start_fact(struct facts *facts, const char *key)
{
    if (facts->json)
        printf("%s\n  \"%s\": ", facts->any ? "," : "{", key);
    else
        printf("%s%-16s", facts->any ? "\n" : "", key);
    facts->any = true;
}

static void print_text(const struct facts *facts, const char *text)
{
    if (facts->json)
        json_string(stdout, text);
    else
        fputs(text, stdout);
}

static void text_fact(struct facts *facts, const char *key, const char *text)
{
    start_fact(facts, key);
    print_text(facts, text);
}

static void number_fact(struct facts *facts, const char *key, u64 number)
{
    start_fact(facts, key);
    printf("%llu", number);
}

static void event_facts(struct facts *facts, const struct profile *profile)
{
    for (int names = 1; names >= 0; names--) {
        start_fact(facts, names ? "events" : "event_samples");
        fputs(facts->json ? "[" : "", stdout);
        for (size_t i = 0; i < profile->events.count; i++) {
            fputs(i ? ", " : "", stdout);
            if (names)
                print_text(facts, profile->events.items[i].name);
            else
                printf("%llu", profile->events.items[i].samples);
        }
        fputs(facts->json ? "]" : "", stdout);
    }
}

static void machine_facts(struct facts *facts, const struct capture *capture)
{
    static const char *const keys[PROPERTY_KINDS] = {"arch", "kernel", "hostname", "command",
                                                     "writer"};
    static const char *const contents[] = {"samples", "counts", "syscalls"};
    const struct machine_record *machine = &capture->machine;
    text_fact(facts, "format", capture->format);
    text_fact(facts, "content",
              machine->content < LENGTH_OF(contents) ? contents[machine->content] : "unknown");
    for (size_t i = 0; i < PROPERTY_KINDS; i++)
        text_fact(facts, keys[i], capture->properties[i]);
    number_fact(facts, "word_size", machine->word_size);
    text_fact(facts, "byte_order", machine->big_endian ? "big" : "little");
    number_fact(facts, "cpus", capture->cpus.count);

    char date[32];
    time_t seconds = (time_t)(machine->wall_ns / 1000000000);
    if (machine->wall_ns && strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&seconds))) {
        text_fact(facts, "started", date);
        number_fact(facts, "wall_ns", machine->wall_ns);
        number_fact(facts, "monotonic_ns", machine->monotonic_ns);
    }
}

static void print_info(bool json, const struct profile *profile)
{
    struct facts facts = {json, false};
    u64 samples = 0, lost = 0, throttles = 0, duration = 0;
    bool complete = true;
    for (size_t i = 0; i < profile->captures.count; i++) {
        const struct capture *capture = profile->captures.items[i];
        samples += capture->samples;
        lost += capture->lost;
        throttles += capture->throttles;
        duration += capture->last_time - capture->first_time;
        complete &= capture->complete;
    }
    machine_facts(&facts, profile->captures.items[0]);
    number_fact(&facts, "captures", profile->captures.count);
    event_facts(&facts, profile);
    number_fact(&facts, "samples", samples);
    number_fact(&facts, "lost", lost);
    number_fact(&facts, "throttled", throttles);
    start_fact(&facts, "seconds");
    printf("%.6f", (double)duration / 1e9);
    start_fact(&facts, "complete");
    printf("%s\n%s", complete ? "true" : "false", json ? "}\n" : "");
}

static bool set_json(void *json, unsigned index, const char *value, struct error *error)
{
    (void)index, (void)value, (void)error;
    *(bool *)json = true;
    return true;
}

static const struct option_group info_options = {"--json\tprint one JSON object\n", set_json};

extern const struct command info_command;

static int run_info(char **arguments)
{
    struct session session = {.options.count_only = true};
    struct profile_sample sample;
    bool json = false;
    options_parse(&info_command, (void *[]){&session, &json}, arguments);
    if (!session_open(&session))
        return session_close(&session, STATUS_FAILED);
    while (session_next(&session, &sample))
        continue;
    if (!session.profile.failed)
        print_info(json, &session.profile);
    return session_close(&session, STATUS_OK);
}

const struct command info_command = {
    "info",        "",       "say what a capture holds, and whether it is whole",
    OPERANDS_NONE, run_info, {&input_options, &info_options}};
