#include "platform/common/capture_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

bool capture_file_is_plain(const char *path)
{
    struct stat status;
    return lstat(path, &status) != 0 || S_ISREG(status.st_mode);
}

int capture_file_create(const char *path)
{
    int flags = O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY;
    if (capture_file_is_plain(path)) {
        char old[CAPTURE_PATH_SIZE];
        if (rename(path, text_format(old, sizeof old, "%s.old", path)) != 0 && errno != ENOENT)
            return -1;
        flags |= O_EXCL;
    }
    return open(path, flags | O_TRUNC, 0600);
}
