#include "platform/target/table_text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "platform/common/message.h"

static struct {
    struct text text;
    int fd;
    char buffer[4096];
} table;

struct text *table_text_open(const char *path, bool append, struct error *error)
{
    if (!path)
        table.fd = STDERR_FILENO;
    else if (!strcmp(path, "-"))
        table.fd = STDOUT_FILENO;
    else
        table.fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | (append ? O_APPEND : O_TRUNC), 0666);
    if (table.fd < 0) {
        error_set(error, "cannot write %s: %s", path, strerror(errno));
        return NULL;
    }
    table.text.buffer = table.buffer;
    table.text.capacity = sizeof table.buffer;
    table.text.write = write_to_descriptor;
    table.text.context = &table.fd;
    return &table.text;
}

bool table_text_written(struct error *error)
{
    return !table.text.failed ||
           error_set(error, "cannot write the table: the disk is full or the pipe closed");
}
