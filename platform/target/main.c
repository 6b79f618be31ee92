#include "platform/common/message.h"
#include "platform/common/options.h"

extern const struct command record_command __attribute__((weak));
extern const struct command stat_record_command __attribute__((weak));
extern const struct command stat_command __attribute__((weak));
extern const struct command syscalls_record_command __attribute__((weak));
extern const struct command syscalls_command __attribute__((weak));
extern const struct command list_command __attribute__((weak));
extern const struct command check_command __attribute__((weak));

int main(int count, char **arguments)
{
    const struct command *all[] = {
        &record_command, &stat_record_command, &stat_command, &syscalls_record_command, &syscalls_command,
        &list_command,   &check_command,       NULL};
    size_t kept = 0;
    for (size_t i = 0; i < LENGTH_OF(all); i++)
        if (all[i])
            all[kept++] = all[i];
    all[kept] = NULL;
    program_name = "perflet";
    return commands_run(all, arguments + (count > 0));
}
