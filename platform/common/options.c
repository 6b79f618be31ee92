#include "platform/common/options.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/common/message.h"

enum { HELP_COLUMN = 30 };

struct parser {
    const struct command *command;
    void *const *settings;
    char **next;
};

struct found_option {
    unsigned group;
    unsigned index;
    char value_mark; /* '=' needs a value, '[' may have one */
};

static const char *next_line(const char *line)
{
    return strchr(line, '\n') + 1;
}

static void print_help(const struct command *command)
{
    print_to(STDOUT_FILENO, "Usage: %s %s [OPTION]...%s%s\n%s\n\n", program_name, command->name,
             *command->operands_help ? " " : "", command->operands_help, command->summary);
    for (unsigned i = 0; i < COMMAND_MOST_GROUPS && command->groups[i]; i++) {
        for (const char *line = command->groups[i]->table; *line; line = next_line(line)) {
            int length = (int)strcspn(line, "\t\n");
            const char *help = line + length + 1;
            if (line[length] == '\t')
                print_to(STDOUT_FILENO, "  %-*.*s  %.*s\n", HELP_COLUMN, length, line,
                         (int)strcspn(help, "\n"), help);
        }
    }
}

/* `name` is "-x" or "--name", and need not end at `length`. */
static struct found_option find_option(const struct command *command, const char *name,
                                       size_t length)
{
    for (unsigned group = 0; group < COMMAND_MOST_GROUPS && command->groups[group]; group++) {
        unsigned index = 0;
        for (const char *line = command->groups[group]->table; *line; line = next_line(line)) {
            const char *word = line[2] == ',' && name[1] == '-' ? line + 4 : line;
            if (strcspn(word, ",=[\t\n") == length && !memcmp(word, name, length))
                return (struct found_option){group, index, line[strcspn(line, "=[\t\n")]};
            index++;
        }
    }
    if (text_after(name, "--help") || text_after(name, "-h")) {
        print_help(command);
        exit(STATUS_OK);
    }
    message("unknown option '%.*s'; see '%s %s --help'", (int)length, name, program_name,
            command->name);
    exit(STATUS_WRONG_CALL);
}

/* Returns whether the option takes a value. */
static bool apply_option(struct parser *parser, const char *name, size_t length, const char *value)
{
    struct found_option option = find_option(parser->command, name, length);
    bool takes_value = option.value_mark == '=' || option.value_mark == '[';
    const char *following = *parser->next;
    struct error error;

    if (!value && following &&
        (option.value_mark == '=' ||
         (takes_value && parser->command->operands == OPERANDS_NONE && *following != '-')))
        value = *parser->next++;
    if (!takes_value && name[1] != '-')
        value = NULL;

    if (!value && option.value_mark == '=')
        error_set(&error, "needs a value");
    else if (value && !takes_value)
        error_set(&error, "takes no value");
    else if (parser->command->groups[option.group]->set(parser->settings[option.group],
                                                        option.index, value, &error))
        return takes_value;
    message("%.*s%s%s: %s", (int)length, name, value ? " " : "", value ? value : "", error.message);
    exit(STATUS_WRONG_CALL);
}

static void apply_argument(struct parser *parser, const char *argument)
{
    if (argument[1] == '-') {
        size_t length = strcspn(argument, "=");
        apply_option(parser, argument, length, argument[length] ? argument + length + 1 : NULL);
        return;
    }
    for (const char *letter = argument + 1; *letter; letter++) {
        char name[] = {'-', *letter, '\0'};
        if (apply_option(parser, name, 2, letter[1] ? letter + 1 : NULL))
            return;
    }
}

char **options_parse(const struct command *command, void *const settings[], char **arguments)
{
    struct parser parser = {command, settings, arguments};
    char **operand = arguments;
    bool options_ended = false;

    while (*parser.next) {
        char *argument = *parser.next++;
        if (options_ended || argument[0] != '-' || !argument[1]) {
            *operand++ = argument;
            options_ended |= command->operands == OPERANDS_PROGRAM;
        } else if (!strcmp(argument, "--")) {
            options_ended = true;
        } else {
            apply_argument(&parser, argument);
        }
    }
    *operand = NULL;
    if (*arguments && command->operands == OPERANDS_NONE) {
        message("unexpected '%s'; see '%s %s --help'", *arguments, program_name, command->name);
        exit(STATUS_WRONG_CALL);
    }
    return arguments;
}

bool option_number(const char *value, u32 least, u32 most, u32 *number, struct error *error)
{
    u32 parsed;
    const char *end = text_decimal(value, &parsed);
    if (!end || *end || parsed < least || parsed > most)
        return error_set(error, "give a number from %u to %u", least, most);
    *number = parsed;
    return true;
}

/* The arguments after the words of `name`, or NULL if they do not start with those. */
static char **after_name(const char *name, char **arguments)
{
    while (*arguments && (name = text_after(name, *arguments++))) {
        if (!*name)
            return arguments;
        if (*name++ != ' ')
            break;
    }
    return NULL;
}

int commands_run(const struct command *const commands[], char **arguments)
{
    const struct command *const *command = commands;
    while (*command)
        command++;
    while (command > commands) {
        char **rest = after_name((*--command)->name, arguments);
        if (rest)
            return (*command)->run(rest);
    }
    const char *first = *arguments ? *arguments : "";
    if (!strcmp(first, "--version")) {
        print_to(STDOUT_FILENO, "%s " PERFLET_VERSION "\n", program_name);
        return STATUS_OK;
    }
    bool asked = !strcmp(first, "--help") || !strcmp(first, "-h") || !strcmp(first, "help");
    int fd = asked ? STDOUT_FILENO : STDERR_FILENO;
    if (!asked && *first)
        message("unknown command '%s'", first);
    print_to(fd, "Usage: %s COMMAND [--help]\n\n", program_name);
    for (unsigned i = 0; commands[i]; i++)
        print_to(fd, "  %-15s  %s\n", commands[i]->name, commands[i]->summary);
    return asked ? STATUS_OK : STATUS_WRONG_CALL;
}
