#include "platform/common/message.h"
#include "platform/host/commands/export.h"
#include "platform/host/commands/reading.h"
#include "platform/host/histogram/changes.h"
#include "platform/host/histogram/filter_stack.h"
#include "platform/host/output/page.h"

struct html_export {
    struct reading readings[SIDES];
    struct call_tree trees[SIDES];
    struct page_side sides[SIDES];
};

static void take_record(void *counts, const struct capture *capture, const struct record *record)
{
    page_counts_apply(counts, capture, record);
}

/* Returns whether any row is left. */
static bool drop_filtered_rows(struct reading *reading, struct call_tree *tree)
{
    const struct tally *tally = &reading->tally;
    bool any = false;
    for (size_t i = 0; i < tally->rows.count; i++) {
        if (filter_stack(reading->filter, &tally->profile->stacks, reading->session.symbols,
                         tally->rows.items[i].stack))
            any = true;
        else
            tree->row_nodes[i] = 0;
    }
    return any;
}

static bool check_counts(const struct page_counts *counts)
{
    if (counts->failed)
        message("%s: %s", counts->capture->path, counts->counts->error.message);
    else if (counts->skipped)
        message("the page charts only the counts of %s; give another with --baseline",
                counts->capture->path);
    return !counts->failed;
}

static bool read_side(struct html_export *export, enum side which, struct session *session,
                      struct filter *filter)
{
    struct reading *reading = &export->readings[which];
    struct call_tree *tree = &export->trees[which];
    struct page_side *side = &export->sides[which];
    *reading = (struct reading){
        .session = *session, .filter = filter, .tally.fields = FIELD_BIT(FIELD_COMM)};
    *session = (struct session){0};
    *side = (struct page_side){.tally = &reading->tally, .tree = tree};
    reading->session.options = (struct profile_options){
        .callers = true, .on_record = take_record, .context = &side->counts};
    if (!reading_open(reading))
        return false;

    struct profile_sample sample;
    while (session_next(&reading->session, &sample))
        if (reading_admit(reading, &sample, weight_of(&sample)))
            page_samples_add(&side->samples, &sample,
                             tally_add(&reading->tally, &sample, weight_of(&sample)));
    if (reading->session.profile.failed || !check_counts(&side->counts))
        return false;
    call_tree_build(tree, &reading->tally, reading->session.symbols,
                    &(struct call_tree_options){.detail = DETAIL_FUNCTION});
    if (drop_filtered_rows(reading, tree) || (page_counts_any(&side->counts) && !filter->any))
        return true;
    if (side->counts.capture && filter->any && !reading->session.samples_read)
        return !message_failure(&(struct error){"counts cannot be filtered"});
    return reading_explain_nothing(reading) == STATUS_OK;
}

bool export_html(const struct export_job *job)
{
    struct html_export export = {0};
    bool read = read_side(&export, NEW, job->session, job->filter) &&
                (!job->baseline || read_side(&export, OLD, job->baseline, job->filter));
    if (read && job->baseline)
        changes_match_functions(export.trees);
    if (read)
        page_print(job->output, &export.sides[NEW], job->baseline ? &export.sides[OLD] : NULL,
                   job->filter->any);
    int status = read ? STATUS_OK : STATUS_FAILED;
    for (enum side side = OLD; side < SIDES; side++) {
        page_samples_free(&export.sides[side].samples);
        page_counts_free(&export.sides[side].counts);
        call_tree_free(&export.trees[side]);
        status = reading_close(&export.readings[side], status);
    }
    return status == STATUS_OK;
}
