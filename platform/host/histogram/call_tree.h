/* A tally with names: its distinct stacks as a tree of frames with self and total weights. Stacks
 * that differ only in where they are within the same functions become one. Once built, it needs
 * neither the tally nor the profile's stacks. */
#ifndef HOST_CALL_TREE_H
#define HOST_CALL_TREE_H

#include "platform/host/histogram/frames.h"
#include "platform/host/histogram/tally.h"

/* Nodes are numbered from 1, callers before callees. */
struct call_node {
    u32 caller; /* 0 for a root */
    u32 frame;  /* a root has none; this is then its position in `roots` */
    u32 first_callee;
    u32 next; /* the caller's next callee */
    struct weight self;
    struct weight total;
};

struct call_root {
    u32 node;
    struct context context; /* with the process's latest name */
    const char *thread;     /* the thread's latest name, if the tally kept tids */
};

struct call_tree_options {
    enum frame_detail detail;
    bool inlined;
    bool mangled;
    u32 most_frames; /* keep only the innermost; 0 for all */
    bool one_root;   /* all contexts share a tree, and `row_nodes` tells them apart */
};

struct call_tree {
    struct frames frames;
    ARRAY(struct call_root) roots; /* one for each of the tally's contexts, in its order */
    ARRAY(struct call_node) nodes;
    u32 *row_nodes; /* for each row of the tally, the node where its stack ends */
};

void call_tree_build(struct call_tree *tree, const struct tally *tally, struct symbols *symbols,
                     const struct call_tree_options *options);
/* Leaves all zeroes, which it also takes. */
void call_tree_free(struct call_tree *tree);

#endif
