#include "platform/host/base/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "platform/host/base/memory.h"

int temporary_file(struct error *error)
{
    const char *chosen = getenv("TMPDIR");
    const char *folder = chosen && *chosen ? chosen : "/tmp";
    char *path = memory_printf("%s/perflet-XXXXXX", folder);
    int fd = mkstemp(path);
    if (fd < 0) {
        error_set(error, "cannot make a temporary file in %s: %s; set TMPDIR to a writable folder",
                  folder, strerror(errno));
    } else {
        unlink(path);
        fcntl(fd, F_SETFD, FD_CLOEXEC);
    }
    free(path);
    return fd;
}
