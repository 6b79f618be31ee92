#include "platform/host/output/cells.h"

#include <string.h>

static const char *const titles[FIELD_KINDS] = {
    [FIELD_COMM] = "Command",          [FIELD_PID] = "    Pid:Command",
    [FIELD_TID] = "    Tid:Command",   [FIELD_CPU] = "CPU",
    [FIELD_SOCKET] = "Socket",         [FIELD_TIME] = "Time        ",
    [FIELD_DSO] = "Shared Object",     [FIELD_SYMBOL] = "Symbol",
    [FIELD_SRCLINE] = "Source:Line",   [FIELD_SELF] = "Overhead",
    [FIELD_SELF_KERNEL] = "sys",       [FIELD_SELF_USER] = "usr",
    [FIELD_CHILDREN] = "Children",     [FIELD_CHILDREN_KERNEL] = "All sys",
    [FIELD_CHILDREN_USER] = "All usr", [FIELD_SAMPLES] = "Samples",
    [FIELD_PERIOD] = "Period",
};

const char *field_title(enum field field)
{
    return titles[field];
}

static struct cell cell_of_name(const char *name)
{
    return (struct cell){.name = name ? name : "", .after = ""};
}

static struct cell cell_of_task(u32 id, const char *name)
{
    struct cell cell = cell_of_name(name);
    snprintf(cell.before, sizeof cell.before, "%7d:", (s32)id);
    return cell;
}

struct cell cell_of_function(const struct named_function *function)
{
    struct cell cell = cell_of_name(function->name);
    if (!function->name)
        snprintf(cell.before, sizeof cell.before, "%#llx", function->address);
    if (function->inlined)
        cell.after = " (inlined)";
    return cell;
}

static struct cell cell_of_symbol(const struct named_function *function)
{
    struct cell cell = cell_of_name(function->name);
    memcpy(cell.before, function->kernel ? "[k] " : "[.] ", 4);
    if (!function->name) {
        /* A stripped program makes a row for each address, so this is worth doing by hand. */
        memcpy(cell.before + 4, "0x", 2);
        for (unsigned digit = 0; digit < 16; digit++)
            cell.before[21 - digit] = "0123456789abcdef"[function->address >> 4 * digit & 15];
    }
    if (function->inlined)
        cell.after = " (inlined)";
    return cell;
}

struct cell cell_of_key(const struct entry_key *key, enum field field)
{
    struct cell cell = cell_of_name(NULL);
    switch (field) {
    case FIELD_COMM:
        return cell_of_name(key->comm);
    case FIELD_PID:
        return cell_of_task(key->pid, key->process);
    case FIELD_TID:
        return cell_of_task(key->tid, key->thread);
    case FIELD_CPU:
        snprintf(cell.before, sizeof cell.before, "%.3d", (s32)key->cpu);
        return cell;
    case FIELD_SOCKET:
        snprintf(cell.before, sizeof cell.before, "%6.3d", key->socket);
        return cell;
    case FIELD_TIME:
        snprintf(cell.before, sizeof cell.before, "%llu.%06llu", key->time / 1000000000,
                 key->time / 1000 % 1000000);
        return cell;
    case FIELD_DSO:
        return cell_of_name(key->function.dso_name);
    case FIELD_SYMBOL:
        return cell_of_symbol(&key->function);
    default:
        return cell_of_name(key->line);
    }
}

size_t name_width(const char *name)
{
    size_t width = 0;
    for (; *name; name++)
        width += (*name & 0xc0) != 0x80;
    return width;
}

size_t cell_width(const struct cell *cell)
{
    return strlen(cell->before) + name_width(cell->name) + strlen(cell->after);
}

void cell_print(FILE *out, const struct cell *cell)
{
    fputs(cell->before, out);
    fputs(cell->name, out);
    fputs(cell->after, out);
}

bool parse_separator(const char *text, const char **separator, struct error *error)
{
    *separator = strcmp(text, "\\t") != 0 ? text : "\t";
    return (*text && !strpbrk(text, ".\"%0123456789")) ||
           error_set(error, "give a separator that no number holds, such as a comma");
}

void cell_print_separated(FILE *out, const struct cell *cell, const char *separator)
{
    char *whole =
        memory_printf("%s%s%s", cell->before + strspn(cell->before, " "), cell->name, cell->after);
    bool quoted = strchr(whole, '"') != NULL;
    if (quoted)
        putc('"', out);
    if (!*cell->before && *whole && strchr("=+-@", whole[strspn(whole, " ")]))
        putc('\'', out);
    for (const char *at = whole; *at;) {
        const char *rest = text_after(at, separator);
        if (rest)
            putc('.', out);
        else if (*at == '"')
            fputs("\"\"", out);
        else
            putc(*at, out);
        at = rest ? rest : at + 1;
    }
    if (quoted)
        putc('"', out);
    free(whole);
}

void print_repeated(FILE *out, char byte, size_t count)
{
    char run[64];
    memset(run, byte, sizeof run);
    for (; count; count -= MINIMUM(count, sizeof run))
        fwrite(run, 1, MINIMUM(count, sizeof run), out);
}
