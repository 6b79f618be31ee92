/* Commands and their options. One table gives a command its parser and its --help, from which the
 * man pages and the shell completion are made. */
#ifndef COMMON_OPTIONS_H
#define COMMON_OPTIONS_H

#include "core/text.h"

/* Options that fill one settings struct, so that several commands can share them.
 *
 * `table` has a line an option, written as the help shows it, with a tab before the description:
 *     "-a, --all-cpus\tevery CPU\n"              no value
 *     "-F, --freq=HZ\tsamples a second\n"        a value, attached or as the next argument
 *     "--switch-output[=WHEN]\tstart new files\n" an optional value
 *     "--symfs=DIR\n"                            no description: accepted, but not listed
 * `set` gets the line's index and the value (NULL if none). It returns false with the reason, which
 * is printed after the option and its value. */
struct option_group {
    const char *table;
    bool (*set)(void *settings, unsigned index, const char *value, struct error *error);
};

enum operands {
    OPERANDS_NONE,   /* an optional value may then also be the next argument */
    OPERANDS_MIXED,  /* operands and options in any order */
    OPERANDS_PROGRAM /* the first operand ends the options */
};

enum { COMMAND_MOST_GROUPS = 6 };

struct command {
    const char *name; /* may be two words */
    const char *operands_help;
    const char *summary;
    enum operands operands;
    /* Gets the arguments after the command's name and returns the exit status. */
    int (*run)(char **arguments);
    const struct option_group *groups[COMMAND_MOST_GROUPS];
};

/* Applies the options, with settings[i] going to groups[i], and returns the NULL-terminated
 * operands. Exits after --help, and with STATUS_WRONG_CALL after a message on a bad option. */
char **options_parse(const struct command *command, void *const settings[], char **arguments);

/* For `set`: a decimal number within the bounds. */
bool option_number(const char *value, u32 least, u32 most, u32 *number, struct error *error);

/* main(): runs the last of the NULL-terminated `commands` that the arguments name. */
int commands_run(const struct command *const commands[], char **arguments);

#endif
