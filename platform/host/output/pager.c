#include "platform/host/output/pager.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool on_capable_terminal(void)
{
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && terminal && strcmp(terminal, "dumb") != 0;
}

bool wants_colour(void)
{
    const char *refusal = getenv("NO_COLOR");
    return on_capable_terminal() && !(refusal && *refusal);
}

FILE *pager_open(void)
{
    const char *pager = getenv("PAGER");
    if (!on_capable_terminal() || (pager && !*pager))
        return stdout;
    /* NOLINTNEXTLINE(cert-env33-c): PAGER is by convention a shell command. */
    FILE *out = popen(pager ? pager : "command -v less >/dev/null && exec less; exec cat", "w");
    if (!out)
        return stdout;
    /* Leaving the pager early, or Ctrl-C within it, must not cost the closing messages. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGINT, SIG_IGN);
    return out;
}

void pager_close(FILE *out)
{
    if (out != stdout)
        pclose(out);
}
