#include "platform/common/message.h"

#include <errno.h>
#include <unistd.h>

const char *program_name = "perflet";

bool write_all(int fd, const void *bytes, size_t size)
{
    const char *next = bytes;
    while (size) {
        ssize_t written = write(fd, next, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return false;
        next += written;
        size -= (size_t)written;
    }
    return true;
}

bool write_to_descriptor(void *fd, const void *bytes, size_t size)
{
    return write_all(*(int *)fd, bytes, size);
}

static void print(int fd, bool as_message, const char *format, va_list arguments)
{
    char buffer[512];
    struct text text = {buffer, sizeof buffer, 0, write_to_descriptor, &fd, false};
    if (as_message)
        text_printf(&text, "%s: ", program_name);
    text_vprintf(&text, format, arguments);
    if (as_message)
        text_put(&text, '\n');
    text_flush(&text);
}

void message(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print(STDERR_FILENO, true, format, arguments);
    va_end(arguments);
}

void print_to(int fd, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print(fd, false, format, arguments);
    va_end(arguments);
}

int message_failure(const struct error *error)
{
    message("%s", error->message);
    return STATUS_FAILED;
}
