/* throttle BYTES-A-SECOND: copies standard input to standard output like a serial line, which earns
 * no credit while it is idle. A pipe on its input is shrunk to a UART driver's buffer size. */
#include <fcntl.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "platform/common/message.h"

enum { LINUX_SET_PIPE_SIZE = 1031, TICKS_A_SECOND = 20 };

int main(int count, char **arguments)
{
    static char bytes[1 << 16];
    long rate = count == 2 ? strtol(arguments[1], NULL, 10) : 0;
    if (rate < TICKS_A_SECOND || rate > (long)sizeof bytes)
        return STATUS_WRONG_CALL;
    fcntl(STDIN_FILENO, LINUX_SET_PIPE_SIZE, 4096);

    for (ssize_t size; (size = read(STDIN_FILENO, bytes, (size_t)rate / TICKS_A_SECOND)) > 0;) {
        nanosleep(&(struct timespec){.tv_nsec = (long)(size * 1000000000LL / rate)}, NULL);
        if (!write_all(STDOUT_FILENO, bytes, (size_t)size))
            return STATUS_FAILED;
    }
    return STATUS_OK;
}
