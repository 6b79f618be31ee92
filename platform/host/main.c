#include <signal.h>
#include <stdlib.h>

#include "platform/common/message.h"
#include "platform/common/options.h"

extern const struct command report_command;
extern const struct command stat_report_command;
extern const struct command script_command;
extern const struct command top_command;
extern const struct command diff_command;
extern const struct command annotate_command;
extern const struct command export_command;
extern const struct command info_command;

int main(int count, char **arguments)
{
    static const struct command *const all[] = {
        &report_command,   &stat_report_command, &script_command, &top_command, &diff_command,
        &annotate_command, &export_command,      &info_command,   NULL};
    program_name = "perflet-host";
    /* Output cut short ends quietly, even under a parent that ignores this. */
    signal(SIGPIPE, SIG_DFL);
    /* For the pager; by the time that it starts, another thread may be reading the environment. */
    setenv("LESS", "FRSX", false);
    return commands_run(all, arguments + (count > 0));
}
