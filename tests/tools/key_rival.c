/* key_rival FILE: copies its input to its output, and meanwhile takes keys from the terminal as ssh
 * does, by polling it. Those that it gets go to FILE. */
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "platform/common/message.h"

static bool copy_some(const struct pollfd *from, int to)
{
    char bytes[4096];
    if (!from->revents)
        return true;
    ssize_t size = read(from->fd, bytes, sizeof bytes);
    return size > 0 && write_all(to, bytes, (size_t)size);
}

int main(int count, char **arguments)
{
    int stolen = count == 2 ? open(arguments[1], O_WRONLY | O_CREAT | O_TRUNC, 0600) : -1;
    struct pollfd inputs[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                              {.fd = open("/dev/tty", O_RDONLY), .events = POLLIN}};
    if (stolen < 0 || inputs[1].fd < 0)
        return 2;
    while (poll(inputs, LENGTH_OF(inputs), -1) > 0 && copy_some(&inputs[0], STDOUT_FILENO) &&
           copy_some(&inputs[1], stolen))
        continue;
    return 0;
}
