/* Runs the engineer's own programs as filters, never through a shell. What a tool writes on its
 * standard error is kept, and only shown as the reason when it fails. */
#ifndef HOST_TOOL_H
#define HOST_TOOL_H

#include "core/text.h"
#include "platform/host/base/memory.h"

/* The caller frees `items`. */
typedef ARRAY(char) tool_output;

/* Runs the NULL-terminated `arguments` on `input` and appends what it writes, up to `most` bytes,
 * to `output`, followed by an uncounted NUL. The error names the tool: "zstd is not installed". */
bool tool_run(const char *const arguments[], const void *input, size_t size, size_t most,
              tool_output *output, struct error *error);

/* For the binary utilities: "${CROSS_COMPILE}name" if that variable is set and such a program
 * exists, else NULL. Interned. */
const char *tool_for_target(const char *name);

struct tool;

/* NULL on failure. */
struct tool *tool_start(const char *const arguments[], struct error *error);
/* Waits until the tool gives some output, whose size it returns, meanwhile feeding it from `*input`
 * and stepping `*input` and `*size` past what it took. It never deadlocks and buffers nothing.
 * Returns 0 as soon as all of a non-empty input is taken, so that the caller can bring more; and at
 * the end of the output, which tool_ended() tells apart. With no input it only waits for output. */
size_t tool_exchange(struct tool *tool, const u8 **input, size_t *size, void *output,
                     size_t capacity);
/* Gets a line without its end, which it may change. Returns whether more are wanted. */
typedef bool line_callback(void *context, char *line);
/* For a tool that answers as it reads: sends the question and hands on lines until no more are
 * wanted. If the tool ends first, that is a failure: it is finished, and `*tool` becomes NULL. */
bool tool_ask(struct tool **tool, const tool_output *question, line_callback *take, void *context,
              struct error *error);
void tool_add_line(tool_output *question, const char *line);
/* Tells the tool that no more input follows. */
void tool_end_input(struct tool *tool);
bool tool_ended(const struct tool *tool);
/* Frees the tool. If its output had ended, returns whether it succeeded; otherwise it is stopped,
 * which is no failure. */
bool tool_finish(struct tool *tool, struct error *error);

#endif
