#include "platform/common/message.h"
#include "platform/common/options.h"

extern const struct command report_command __attribute__((weak));
extern const struct command stat_report_command __attribute__((weak));
extern const struct command script_command __attribute__((weak));
extern const struct command top_command __attribute__((weak));
extern const struct command diff_command __attribute__((weak));
extern const struct command annotate_command __attribute__((weak));
extern const struct command export_command __attribute__((weak));
extern const struct command info_command __attribute__((weak));

int main(int count, char **arguments)
{
    const struct command *all[] = {&report_command, &stat_report_command, &script_command,
                                   &top_command,    &diff_command,        &annotate_command,
                                   &export_command, &info_command,        NULL};
    size_t kept = 0;
    for (size_t i = 0; i < LENGTH_OF(all); i++)
        if (all[i])
            all[kept++] = all[i];
    all[kept] = NULL;
    program_name = "perflet-host";
    return commands_run(all, arguments + (count > 0));
}
