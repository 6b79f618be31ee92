#include "platform/host/symbols/demangle.h"

#include <string.h>

#include "platform/host/base/names.h"

/* The tool makes a write for each line, so a line holds many names, between tabs. */
enum { NAMES_A_LINE = 64 };

/* c++filt takes anything else for the end of a name, and copies it: "@plt", "@@GLIBCXX_3.4". */
static bool is_mangled(const char *name)
{
    return name[0] == '_' && (name[1] == 'Z' || name[1] == 'R');
}

static const char **shown_for(struct demangler *demangler, const char *name)
{
    while (demangler->shown.count <= name_number(name))
        *ARRAY_PUSH(demangler->shown) = NULL;
    return &demangler->shown.items[name_number(name)];
}

static void give_up(struct demangler *demangler, const struct error *error)
{
    demangler->failed = true;
    files_note(demangler->files, "C++ and Rust names stay mangled: %s (it comes with binutils)",
               error->message);
}

static void start_tool(struct demangler *demangler)
{
    struct error error;
    const char *program = tool_for_target("c++filt");
    demangler->tool = tool_start((const char *[]){program ? program : "c++filt", "--no-params",
                                                  "--no-verbose", "--no-strip-underscore", NULL},
                                 &error);
    if (!demangler->tool)
        give_up(demangler, &error);
}

void demangler_want(struct demangler *demangler, const char *name)
{
    const char **shown = shown_for(demangler, name);
    if (*shown)
        return;
    *shown = name_printable(name);
    if (demangler->failed || *shown != name || !is_mangled(name))
        return;
    /* It loads while the other names are being found. */
    if (!demangler->tool)
        start_tool(demangler);
    if (demangler->tool)
        *ARRAY_PUSH(demangler->waiting) = name;
}

static bool take_answers(void *context, char *line)
{
    struct demangler *demangler = context;
    size_t end = MINIMUM(demangler->answered + NAMES_A_LINE, demangler->waiting.count);
    for (; demangler->answered < end; demangler->answered++) {
        size_t length = strcspn(line, "\t");
        char *next = line + length + (line[length] != '\0');
        line[length] = '\0';
        if (length)
            *shown_for(demangler, demangler->waiting.items[demangler->answered]) =
                name_printable(line);
        line = next;
    }
    return demangler->answered < demangler->waiting.count;
}

static void ask_tool(struct demangler *demangler)
{
    struct error error;
    tool_output question = {0};
    for (size_t i = 0; i < demangler->waiting.count; i++) {
        if (i % NAMES_A_LINE)
            question.items[question.count - 1] = '\t';
        tool_add_line(&question, demangler->waiting.items[i]);
    }
    demangler->answered = 0;
    if (!tool_ask(&demangler->tool, &question, take_answers, demangler, &error))
        give_up(demangler, &error);
    demangler->waiting.count = 0;
    free(question.items);
}

const char *demangler_get(struct demangler *demangler, const char *name)
{
    demangler_want(demangler, name);
    if (demangler->waiting.count)
        ask_tool(demangler);
    return *shown_for(demangler, name);
}

void demangler_free(struct demangler *demangler)
{
    if (demangler->tool)
        tool_finish(demangler->tool, &(struct error){0});
    free(demangler->shown.items);
    free(demangler->waiting.items);
}
