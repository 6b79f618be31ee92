#include "platform/host/output/folded.h"

#include <string.h>

struct line {
    ARRAY(char) text;
    ARRAY(size_t) starts; /* of each name, with the separator before it */
};

static void add_text(struct line *line, const char *text)
{
    size_t length = strlen(text);
    ARRAY_RESERVE(line->text, line->text.count + length + 1);
    for (size_t i = 0; i < length; i++)
        line->text.items[line->text.count++] = (char)(text[i] == ';' ? ':' : text[i]);
}

/* Code with no symbol goes by its file, as in FlameGraph's own scripts. */
static void push_frame(struct line *line, const struct frame *frame)
{
    const struct named_function *function = &frame->function;
    bool bracket = !function->name && function->dso_name[0] != '[';
    *ARRAY_PUSH(line->starts) = line->text.count;
    *ARRAY_PUSH(line->text) = ';';
    add_text(line, bracket ? "[" : "");
    add_text(line, function->name ? function->name : function->dso_name);
    add_text(line, bracket ? "]" : "");
}

static size_t print_root(FILE *out, const struct call_tree *tree, const struct call_root *root,
                         struct filter *filter)
{
    const struct call_node *nodes = tree->nodes.items;
    struct line line = {0};
    size_t printed = 0;
    add_text(&line, root->context.comm);
    for (u32 at = nodes[root->node].first_callee; at;) {
        const struct frame *frame = frames_get(&tree->frames, nodes[at].frame);
        push_frame(&line, frame);
        if (nodes[at].self.samples &&
            (!filter->any || filter_code(filter, frame->dso, frame->function.name))) {
            fwrite(line.text.items, 1, line.text.count, out);
            fprintf(out, " %llu\n", nodes[at].self.period);
            printed++;
        }
        u32 next = nodes[at].first_callee;
        for (; !next && at != root->node; at = nodes[at].caller) {
            line.text.count = line.starts.items[--line.starts.count];
            next = nodes[at].next;
        }
        at = next;
    }
    free(line.text.items);
    free(line.starts.items);
    return printed;
}

size_t folded_print(FILE *out, const struct call_tree *tree, u32 event, struct filter *filter)
{
    size_t printed = 0;
    for (size_t i = 0; i < tree->roots.count; i++)
        if (tree->roots.items[i].context.event == event)
            printed += print_root(out, tree, &tree->roots.items[i], filter);
    return printed;
}
