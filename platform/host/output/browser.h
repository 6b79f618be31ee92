/* A call tree to look through with keys: the state and the rows of `top`'s screen. */
#ifndef HOST_BROWSER_H
#define HOST_BROWSER_H

#include "platform/host/histogram/histogram.h"

enum browser_order { BY_CHILDREN, BY_SELF, BY_NAME, BROWSER_ORDERS };

/* An entry's own row, or one line of its call graph. */
struct browser_row {
    const struct entry *entry;
    char *graph_line; /* NULL in the former */
};

/* Starts as all zeroes but for the first group of members. */
struct browser {
    const struct profile *profile;
    struct filter *filter;
    struct fields keys;
    bool callers; /* the capture has them, and they are wanted */
    u32 event;
    enum browser_order order;
    const char *state; /* "live", say */

    const struct call_tree *tree;
    struct histogram histogram;
    u64 whole;
    ARRAY(struct browser_row) rows;
    size_t cursor;
    size_t first_shown;
    size_t page; /* rows on the screen */
    ARRAY(struct entry_key) expanded;
    unsigned next_view;
    bool callees; /* expanding shows them instead of the callers */
    bool paused;
    bool helping;
    bool typing;
    char search[64];
    const char *zoomed; /* the name of the one process shown, or NULL */
    u32 zoomed_pid;
};

/* Shows a new tree, which needs pids and tids, and stays until the next one has been shown. */
void browser_show(struct browser *browser, const struct call_tree *tree);
/* Takes an enum key or a byte. False to quit. */
bool browser_press(struct browser *browser, int key);
void browser_draw(struct browser *browser);
void browser_free(struct browser *browser);

#endif
