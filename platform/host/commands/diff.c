/* `diff`: what changed since the last build. */
#include "platform/host/commands/diff.h"

#include <string.h>

#include "platform/common/message.h"
#include "platform/host/commands/reading.h"
#include "platform/host/output/entry_table.h"
#include "platform/host/output/pager.h"

/* Ids and times mean nothing from one capture to the next. */
#define DIFF_KEYS                                                                                  \
    (KEY_FIELDS & ~(FIELD_BIT(FIELD_PID) | FIELD_BIT(FIELD_TID) | FIELD_BIT(FIELD_TIME)))

enum { MOST_NAMED_FAILURES = 10 };

struct diff {
    struct diff_request request;
    struct session both; /* only holds the options that are for both sides */
    struct filter filter;
    struct reading readings[SIDES];
    struct call_tree trees[SIDES];
    bool absolute;
    bool no_children;
    bool inlined;
    FILE *out; /* opened by the first table */
    ARRAY(char *) failures;
};

extern const struct command diff_command;

/* Each pair is in the order of enum side. */
enum option {
    OLD_SYSROOT,
    NEW_SYSROOT,
    OLD_VMLINUX,
    NEW_VMLINUX,
    OLD_KALLSYMS,
    NEW_KALLSYMS,
    SORT,
    ABSOLUTE,
    FAIL_ABOVE,
    PERCENT_LIMIT,
    NO_CHILDREN,
    INLINE,
    SEPARATOR
};

static bool set_option(void *settings, unsigned option, const char *value, struct error *error)
{
    struct diff *diff = settings;
    struct diff_request *request = &diff->request;
    struct session *session = &diff->readings[option % SIDES].session;
    if (option <= NEW_SYSROOT)
        *ARRAY_PUSH(session->sysroots) = value;
    else if (option <= NEW_VMLINUX)
        session->vmlinux = value;
    else if (option <= NEW_KALLSYMS)
        session->kallsyms = value;
    diff->absolute |= option == ABSOLUTE;
    diff->no_children |= option == NO_CHILDREN;
    diff->inlined |= option == INLINE;
    switch (option) {
    case SORT:
        request->layout.keys = (struct fields){0};
        return fields_parse(&request->layout.keys, value, DIFF_KEYS, error);
    case FAIL_ABOVE:
        request->has_limit = true;
        return parse_percent(value, &request->limit, error);
    case PERCENT_LIMIT:
        return parse_percent(value, &request->layout.least_percent, error);
    case SEPARATOR:
        return parse_separator(value, &request->layout.separator, error);
    default:
        return true;
    }
}

static const struct option_group diff_options = {
    "--old-sysroot=DIR\twhere OLD's binaries are; may be repeated\n"
    "--new-sysroot=DIR\twhere NEW's binaries are; may be repeated\n"
    "--old-vmlinux=FILE\tOLD's kernel\n"
    "--new-vmlinux=FILE\tNEW's kernel\n"
    "--old-kallsyms=FILE\tOLD's kernel symbols\n"
    "--new-kallsyms=FILE\tNEW's kernel symbols\n"
    "-s, --sort=KEYS\tof comm, dso, sym, srcline, cpu, socket (dso,sym)\n"
    "--absolute\tcompare costs rather than shares, for captures of the same work\n"
    "--fail-above=PERCENT\texit with status 1 if anything grew by more, beyond noise\n"
    "--percent-limit=PERCENT\thide entries that are smaller on both sides\n"
    "--no-children\tcompare self overhead only\n"
    "--inline\tshow inlined functions\n"
    "-t, --field-separator=SEP\tseparate columns rather than aligning them\n"
    "--children\n"
    "--stdio\n"
    "-f, --force\n",
    set_option};

static bool read_side(struct diff *diff, enum side side)
{
    struct reading *reading = &diff->readings[side];
    struct session *session = &reading->session;
    *ARRAY_PUSH(session->paths) = diff->request.paths[side];
    for (size_t i = 0; i < diff->both.sysroots.count; i++)
        *ARRAY_PUSH(session->sysroots) = diff->both.sysroots.items[i];
    session->vmlinux = session->vmlinux ? session->vmlinux : diff->both.vmlinux;
    session->kallsyms = session->kallsyms ? session->kallsyms : diff->both.kallsyms;
    session->event = diff->both.event;
    session->options.callers = !diff->no_children;
    session->options.untimed = true;
    reading->filter = &diff->filter;
    reading->tally.fields = diff->request.layout.keys.mask;
    if (!reading_open(reading))
        return false;
    while (reading_next(reading, 1))
        continue;
    if (!reading->wholes.count || session->profile.failed) {
        reading_explain_nothing(reading);
        return false;
    }
    call_tree_build(&diff->trees[side], &reading->tally, session->symbols,
                    &(struct call_tree_options){
                        .detail = histogram_detail(reading->tally.fields, &diff->filter),
                        .inlined = diff->inlined});
    return true;
}

static void judge(struct diff *diff, const char *event, const struct cell *name, const char *figure,
                  const struct change *change)
{
    double growth = change->after - change->before;
    if (diff->request.has_limit && !change->noise && growth > diff->request.limit)
        *ARRAY_PUSH(diff->failures) =
            memory_printf("%s: %s of %s%.200s grew by %.2f points, more than %g", event, figure,
                          name->before, name->name, growth, diff->request.limit);
}

static void judge_all(struct diff *diff, const char *event, const struct changes *changes)
{
    const struct change_layout *layout = &diff->request.layout;
    if (diff->absolute)
        judge(diff, event, &(struct cell){.name = "everything"}, "the cost", &changes->whole);
    for (size_t i = 0; i < changes->entries.count; i++) {
        const struct entry_change *change = &changes->entries.items[i];
        struct cell name = change_cell(change->entry, layout->keys.items[layout->keys.count - 1]);
        size_t failed = diff->failures.count;
        judge(diff, event, &name, "self overhead", &change->self);
        if (diff->failures.count == failed)
            judge(diff, event, &name, "accumulated overhead", &change->total);
    }
}

static void compare_event(struct diff *diff, const u32 events[SIDES])
{
    const struct change_layout *layout = &diff->request.layout;
    const char *name = diff->readings[NEW].session.profile.events.items[events[NEW]].name;
    struct changes changes = {.absolute = diff->absolute};
    struct histogram histogram;
    histogram_init(&histogram, &(struct histogram_options){.keys = layout->keys.mask,
                                                           .column_count = SIDES,
                                                           .accumulate = layout->accumulated,
                                                           .filter = &diff->filter});
    for (enum side side = OLD; side < SIDES; side++) {
        histogram_add(&histogram, side, &diff->trees[side], events[side]);
        changes.wholes[side] = reading_whole(&diff->readings[side], events[side]);
    }
    changes_find(&changes, &histogram);
    if (changes.entries.count) {
        diff->out = diff->out ? diff->out : pager_open();
        change_table_print(diff->out, layout, name, &changes);
        judge_all(diff, name, &changes);
    }
    free(changes.entries.items);
    histogram_free(&histogram);
}

static size_t length_without_modifiers(const char *event)
{
    const char *colon = strrchr(event, ':');
    return colon && !colon[1 + strspn(colon + 1, "ukhpPDGHS")] ? (size_t)(colon - event)
                                                               : strlen(event);
}

static bool same_event(const char *a, const char *b, bool exactly)
{
    size_t length = length_without_modifiers(a);
    return exactly ? !strcmp(a, b) : length == length_without_modifiers(b) && !memcmp(a, b, length);
}

/* Returns how many events have samples on both sides. */
static size_t compare_events(struct diff *diff, bool exactly)
{
    const struct profile *old = &diff->readings[OLD].session.profile;
    const struct profile *new = &diff->readings[NEW].session.profile;
    size_t shared = 0;
    for (u32 i = 0; i < old->events.count; i++) {
        for (u32 j = 0; j < new->events.count; j++) {
            if (same_event(old->events.items[i].name, new->events.items[j].name, exactly) &&
                reading_whole(&diff->readings[OLD], i).samples &&
                reading_whole(&diff->readings[NEW], j).samples) {
                compare_event(diff, (const u32[SIDES]){i, j});
                shared++;
                if (!exactly)
                    message("comparing %s with %s, which may not count the same",
                            old->events.items[i].name, new->events.items[j].name);
            }
        }
    }
    return shared;
}

static const char *main_event(const struct diff *diff, enum side side)
{
    const struct session *session = &diff->readings[side].session;
    return session->profile.events.items[session_main_event(session)].name;
}

static int diff_samples(struct diff *diff)
{
    struct change_layout *layout = &diff->request.layout;
    if (!read_side(diff, OLD) || !read_side(diff, NEW))
        return STATUS_FAILED;
    layout->accumulated = !diff->no_children && reading_has_callers(&diff->readings[OLD]) &&
                          reading_has_callers(&diff->readings[NEW]);
    if (layout->keys.mask & FIELD_BIT(FIELD_SYMBOL))
        changes_match_functions(diff->trees);
    if (!compare_events(diff, true) && !compare_events(diff, false)) {
        message(
            "the captures share no event: %s has %s and %s has %s; record both with the same -e",
            diff->request.paths[OLD], main_event(diff, OLD), diff->request.paths[NEW],
            main_event(diff, NEW));
        return STATUS_FAILED;
    }
    if (!diff->out)
        return reading_explain_nothing(&diff->readings[NEW]);
    pager_close(diff->out);
    fflush(stdout);
    for (size_t i = 0; i < MINIMUM(diff->failures.count, MOST_NAMED_FAILURES); i++)
        message("%s", diff->failures.items[i]);
    return diff->failures.count ? STATUS_FAILED : STATUS_OK;
}

static int compare(struct diff *diff, char **operands)
{
    struct diff_request *request = &diff->request;
    if (*operands && (!operands[1] || operands[2])) {
        message("give two captures, OLD and NEW");
        return STATUS_WRONG_CALL;
    }
    request->paths[OLD] = *operands ? operands[OLD] : DEFAULT_CAPTURE ".old";
    request->paths[NEW] = *operands ? operands[NEW] : DEFAULT_CAPTURE;
    request->event = diff->both.event;
    request->layout.colour = wants_colour();
    bool old_counts = diff_holds_counts(request->paths[OLD]);
    bool new_counts = diff_holds_counts(request->paths[NEW]);
    if (!old_counts && !new_counts)
        return diff_samples(diff);
    if (diff->filter.any) {
        message("counts cannot be filtered; --event chooses among them");
        return STATUS_WRONG_CALL;
    }
    return diff_counts(request);
}

static int run(char **arguments)
{
    struct diff diff = {0};
    struct error unused;
    fields_parse(&diff.request.layout.keys, "dso,sym", DIFF_KEYS, &unused);
    int status =
        compare(&diff, options_parse(&diff_command,
                                     (void *const[]){&diff.both, &diff, &diff.filter}, arguments));
    for (enum side side = OLD; side < SIDES; side++) {
        call_tree_free(&diff.trees[side]);
        status = reading_close(&diff.readings[side], status);
    }
    while (diff.failures.count)
        free(diff.failures.items[--diff.failures.count]);
    free(diff.failures.items);
    free(diff.both.sysroots.items);
    filter_free(&diff.filter);
    return status;
}

const struct command diff_command = {
    "diff",         "[OLD NEW]", "compare two captures, of samples or of counts",
    OPERANDS_MIXED, run,         {&sample_options, &diff_options, &filter_options}};
