/* perflet-host script: every sample as text. */
#include "core/abi.h"
#include "core/event/names.h"
#include "platform/common/message.h"
#include "platform/host/base/shortcuts.h"
#include "platform/host/commands/reading.h"
#include "platform/host/histogram/filter_stack.h"
#include "platform/host/output/headings.h"
#include "platform/host/output/pager.h"
#include "platform/host/output/script_text.h"

/* Samples wait in batches, so that outside tools are asked once about many new addresses. */
enum { BATCH_SAMPLES = 2048, BATCH_RAW_BYTES = 1 << 20 };

/* Both in the order of their numbers. */
#define FIELD_NAMES "comm pid tid cpu misc time period event trace ip sym symoff dso srcline"
#define TYPE_NAMES "hw sw trace cache raw break"
enum { EVENT_TYPES = PERF_TYPE_BREAKPOINT + 1 };

/* How -F changed the fields for one type of event. */
struct choice {
    bool replaced;
    u32 added;
    u32 removed;
};

struct script {
    struct reading reading; /* its tally is not used */
    struct filter filter;
    struct script_text text;
    struct choice choices[EVENT_TYPES];
    bool hide_callers;
    bool header;
    ARRAY(struct script_sample) batch;
    ARRAY(u8) raw;
    u64 printed;
};

static bool parse_fields(const char *list, struct choice *choice, struct error *error)
{
    bool plain = !*list;
    bool relative = false;
    for (list += strspn(list, ", "); *list; list += strspn(list, ", ")) {
        char sign = *list;
        bool has_sign = sign == '+' || sign == '-';
        const char *name = list += has_sign;
        int field = words_match(FIELD_NAMES, &list);
        if (field < 0 || (*list && !strchr(", ", *list)))
            return error_set(error, "there is no field '%.*s'; the fields are " FIELD_NAMES,
                             (int)strcspn(name, ", "), name);
        *(sign == '-' ? &choice->removed : &choice->added) |= 1U << field;
        *(has_sign ? &relative : &plain) = true;
    }
    choice->replaced = plain;
    return !(plain && relative) ||
           error_set(error, "either list the fields, or change the usual ones with + and -");
}

static bool set_fields(struct script *script, const char *value, struct error *error)
{
    struct choice choice = {0};
    int type = strchr(value, ':') ? words_match(TYPE_NAMES, &value) : EVENT_TYPES;
    if (type < 0 || (type < EVENT_TYPES && *value++ != ':'))
        return error_set(error, "the types of event are " TYPE_NAMES);
    if (!parse_fields(value, &choice, error))
        return false;
    for (int i = 0; i < EVENT_TYPES; i++) {
        struct choice *old = &script->choices[i];
        if (type != i && type != EVENT_TYPES)
            continue;
        if (choice.replaced)
            *old = choice;
        old->added = (old->added & ~choice.removed) | choice.added;
        old->removed = (old->removed & ~choice.added) | choice.removed;
    }
    return true;
}

enum {
    OPTION_FIELDS,
    OPTION_HIDE_CALLERS,
    OPTION_MAX_STACK,
    OPTION_INLINE,
    OPTION_NO_INLINE,
    OPTION_NO_DEMANGLE,
    OPTION_NANOSECONDS,
    OPTION_WHOLE_PATHS,
    OPTION_HEADER
};

static bool set_option(void *settings, unsigned index, const char *value, struct error *error)
{
    struct script *script = settings;
    if (index == OPTION_FIELDS)
        return set_fields(script, value, error);
    if (index == OPTION_MAX_STACK)
        return option_number(value, 1, ~0U, &script->text.most_frames, error);
    if (index == OPTION_INLINE || index == OPTION_NO_INLINE)
        script->text.inlined = index == OPTION_INLINE;
    script->hide_callers |= index == OPTION_HIDE_CALLERS;
    script->header |= index == OPTION_HEADER;
    script->text.mangled |= index == OPTION_NO_DEMANGLE;
    script->text.nanoseconds |= index == OPTION_NANOSECONDS;
    script->text.whole_paths |= index == OPTION_WHOLE_PATHS;
    return true;
}

static const struct option_group script_options = {
    "-F, --fields=LIST\tcomm,pid,tid,cpu,misc,time,period,event,trace,ip,sym,symoff,dso,srcline; "
    "+FIELD adds, -FIELD drops\n"
    "-G, --hide-call-graph\tshow only the sampled address\n"
    "--max-stack=N\tshow at most N frames\n"
    "--inline\tshow inlined calls as frames\n"
    "--no-inline\n"
    "--no-demangle\tshow names as the linker has them\n"
    "--ns\tshow times to the nanosecond\n"
    "--full-source-path\tshow whole paths in srcline\n"
    "--header\tdescribe the board and the recording first\n",
    set_option};

static u32 fields_of(const struct script *script, const struct event *event)
{
    u64 flags = event->as.flags;
    u64 type = flags & EVENT_OFF_CPU ? PERF_TYPE_SOFTWARE : event->as.type;
    const struct choice *choice = &script->choices[type < EVENT_TYPES ? type : PERF_TYPE_RAW];
    bool callers = flags & (EVENT_CHAINS | EVENT_STACKS | EVENT_UNWOUND) && !script->hide_callers;
    u32 fields = SCRIPT_COMM | SCRIPT_TID | SCRIPT_CPU | SCRIPT_TIME | SCRIPT_EVENT;
    if (type != PERF_TYPE_TRACEPOINT)
        fields |= SCRIPT_PERIOD | SCRIPT_OF_CODE;
    else
        fields |= SCRIPT_TRACE | (callers ? SCRIPT_OF_CODE : 0);
    fields = ((choice->replaced ? 0 : fields) | choice->added) & ~choice->removed;
    if (callers && fields & SCRIPT_IP)
        fields |= SCRIPT_CALLERS | (flags & (EVENT_STACKS | EVENT_UNWOUND) ? SCRIPT_UNWOUND : 0);
    return fields;
}

/* Whether more than the samples' heads may be shown. */
static bool needs_details(const struct script *script)
{
    u32 details = SCRIPT_TRACE | (script->hide_callers ? 0 : SCRIPT_IP);
    for (int i = 0; i < EVENT_TYPES; i++)
        if (!script->choices[i].replaced || script->choices[i].added & details)
            return true;
    return false;
}

static bool print_batch(struct script *script)
{
    struct session *session = &script->reading.session;
    for (size_t i = 0; i < script->batch.count; i++) {
        const struct script_sample *held = &script->batch.items[i];
        u32 fields = fields_of(script, &session->profile.events.items[held->sample.event]);
        if (!filter_stack(&script->filter, &session->profile.stacks, session->symbols,
                          held->sample.stack))
            continue;
        script->printed++;
        if (fields)
            script_print(&script->text, held, fields, script->raw.items + held->raw_at);
    }
    script->batch.count = script->raw.count = 0;
    return script_flush(&script->text);
}

static void hold(struct script *script, const struct profile_sample *sample)
{
    const struct sample *recorded = sample->recorded;
    *ARRAY_PUSH(script->batch) = (struct script_sample){
        *sample, recorded->ip, (u32)script->raw.count, (u16)recorded->raw_size, recorded->mode};
    ARRAY_RESERVE(script->raw, script->raw.count + recorded->raw_size + 1);
    if (recorded->raw_size)
        memcpy(script->raw.items + script->raw.count, recorded->raw, recorded->raw_size);
    script->raw.count += recorded->raw_size;
}

static int print_all(struct script *script)
{
    struct session *session = &script->reading.session;
    struct profile_sample sample;
    script->text.profile = &session->profile;
    script->text.symbols = session->symbols;
    script->text.keeps_frames = shortcut_allowed("script_frames");
    script->text.out = pager_open();
    if (script->header)
        heading_print_capture(script->text.out, session->profile.captures.items[0]);
    bool writable = true;
    while (writable && session_next(session, &sample)) {
        if (filter_range(&script->filter, &sample) && filter_thread(&script->filter, &sample))
            hold(script, &sample);
        if (script->batch.count == BATCH_SAMPLES || script->raw.count >= BATCH_RAW_BYTES)
            writable = print_batch(script);
    }
    print_batch(script);
    pager_close(script->text.out);
    return script->printed ? STATUS_OK : reading_explain_nothing(&script->reading);
}

static int run(char **arguments);

const struct command script_command = {
    "script",      "",  "print every sample, in the layout of perf script",
    OPERANDS_NONE, run, {&input_options, &script_options, &filter_options, &sample_options}};

static int run(char **arguments)
{
    struct script script = {.reading.filter = &script.filter, .text.most_frames = ~0U};
    options_parse(
        &script_command,
        (void *[]){&script.reading.session, &script, &script.filter, &script.reading.session},
        arguments);
    script.reading.session.options.callers = needs_details(&script);
    script.reading.session.options.symbols_first = true;
    memory_keep_compact();
    int status = reading_open(&script.reading) ? print_all(&script) : STATUS_FAILED;
    script_text_free(&script.text);
    filter_free(&script.filter);
    free(script.batch.items);
    free(script.raw.items);
    return reading_close(&script.reading, status);
}
