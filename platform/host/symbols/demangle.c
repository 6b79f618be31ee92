#include "platform/host/symbols/demangle.h"

#include <string.h>

#include "platform/host/base/names.h"

/* c++filt takes anything else for the end of a name, and copies it: "@plt", "@@GLIBCXX_3.4". */
static bool is_mangled(const char *name)
{
    return (name[0] == '_' && (name[1] == 'Z' || name[1] == 'R')) && name_printable(name) == name;
}

static const char **shown_for(struct demangler *demangler, const char *name)
{
    while (demangler->shown.count <= name_number(name))
        *ARRAY_PUSH(demangler->shown) = NULL;
    return &demangler->shown.items[name_number(name)];
}

void demangler_want(struct demangler *demangler, const char *name)
{
    const char **shown = shown_for(demangler, name);
    if (*shown)
        return;
    *shown = name_printable(name);
    if (!demangler->failed && is_mangled(name))
        *ARRAY_PUSH(demangler->waiting) = name;
}

static bool take_answer(void *context, char *line)
{
    struct demangler *demangler = context;
    const char *name = demangler->waiting.items[demangler->answered++];
    if (*line)
        *shown_for(demangler, name) = name_printable(line);
    return demangler->answered < demangler->waiting.count;
}

static bool ask_tool(struct demangler *demangler, struct error *error)
{
    if (!demangler->tool) {
        const char *program = tool_for_target("c++filt");
        demangler->tool =
            tool_start((const char *[]){program ? program : "c++filt", "--no-params",
                                        "--no-verbose", "--no-strip-underscore", NULL},
                       error);
    }
    if (!demangler->tool)
        return false;
    tool_output question = {0};
    for (size_t i = 0; i < demangler->waiting.count; i++)
        tool_add_line(&question, demangler->waiting.items[i]);
    demangler->answered = 0;
    bool answered = tool_ask(&demangler->tool, &question, take_answer, demangler, error);
    free(question.items);
    return answered;
}

const char *demangler_get(struct demangler *demangler, const char *name)
{
    struct error error;
    demangler_want(demangler, name);
    if (demangler->waiting.count && !ask_tool(demangler, &error)) {
        demangler->failed = true;
        files_note(demangler->files, "C++ and Rust names stay mangled: %s (it comes with binutils)",
                   error.message);
    }
    demangler->waiting.count = 0;
    return *shown_for(demangler, name);
}

void demangler_free(struct demangler *demangler)
{
    if (demangler->tool)
        tool_finish(demangler->tool, &(struct error){0});
    free(demangler->shown.items);
    free(demangler->waiting.items);
}
