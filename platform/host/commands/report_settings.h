/* What `report` was asked for, and what follows from that once the capture is known. */
#ifndef HOST_REPORT_SETTINGS_H
#define HOST_REPORT_SETTINGS_H

#include "platform/host/output/entry_table.h"

enum choice { CHOICE_UNMADE, CHOICE_YES, CHOICE_NO };

struct report_settings {
    struct fields sort;
    struct fields fields;
    bool fields_replace; /* --fields gives all columns, rather than adding some */
    u32 shown;           /* figures that flags such as -n add */
    enum choice children;
    enum choice group;
    u32 group_sort_column;
    bool hierarchy;
    bool relative; /* percentages are of what passes the filters */
    bool graph_asked;
    bool header;
    bool header_only;
    bool stats;
    u64 quantum;
    struct call_tree_options tree;
    struct table_layout layout;
    /* Set by report_settings_complete(). */
    struct fields keys;
    struct fields order;
    bool accumulate;
    bool graphs;
};

extern const struct option_group report_options;

void report_settings_init(struct report_settings *settings);
/* Fills in what was left to defaults. Until the capture is known, take it to have `callers`. */
void report_settings_complete(struct report_settings *settings, const struct filter *filter,
                              bool callers);
/* The filter whose one value makes this key's column needless, as in perf; or FILTER_KINDS. */
enum filter_kind report_settings_elided(const struct report_settings *settings,
                                        const struct filter *filter, enum field key);

#endif
