#include "platform/host/base/shortcuts.h"

#include <stdlib.h>
#include <string.h>

bool shortcut_allowed(const char *name)
{
    const char *without = getenv("PERFLET_WITHOUT");
    return !without || !strstr(without, name);
}
