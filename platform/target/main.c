#include "platform/common/message.h"
#include "platform/common/options.h"

extern const struct command record_command;
extern const struct command stat_record_command;
extern const struct command stat_command;
extern const struct command syscalls_record_command;
extern const struct command syscalls_command;
extern const struct command list_command;
extern const struct command check_command;

int main(int count, char **arguments)
{
    static const struct command *const all[] = {
        &record_command,          &stat_command, &stat_record_command, &syscalls_command,
        &syscalls_record_command, &list_command, &check_command,       NULL};
    program_name = "perflet";
    return commands_run(all, arguments + (count > 0));
}
