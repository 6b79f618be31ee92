#include "platform/host/input/source.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/common/message.h"
#include "platform/host/base/memory.h"
#include "platform/host/base/temporary.h"

enum { READ_SIZE = 64 * 1024 };

struct source {
    const char *path;
    int fd;
    bool regular;
    bool ended;
    bool stopped;
    int failure;
    source_waiter *wait;
    void *context;
    ARRAY(u8) buffer;
    size_t start; /* of the bytes not yet consumed */
};

struct source *source_open(const char *path, source_waiter *wait, void *context,
                           struct error *error)
{
    bool standard = !strcmp(path, "-");
    int fd = standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                      : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (fd < 0) {
        const char *remedy = errno == ENOENT   ? "; record one first, or name one with -i"
                             : errno == EACCES ? "; a capture is readable only by its owner"
                                               : "";
        error_set(error, "cannot open %s: %s%s", path, strerror(errno), remedy);
        return NULL;
    }
    struct stat status;
    struct source *source = memory_new(1, sizeof *source);
    source->path = standard ? "standard input" : path;
    source->fd = fd;
    source->regular = !fstat(fd, &status) && S_ISREG(status.st_mode);
    source->wait = wait;
    source->context = context;
    return source;
}

static size_t read_some(struct source *source, void *bytes, size_t size)
{
    while (!source->ended) {
        if (source->wait && !source->regular && !source->wait(source->context, source->fd)) {
            source->ended = source->stopped = true;
            break;
        }
        ssize_t got = read(source->fd, bytes, size);
        if (got > 0)
            return (size_t)got;
        if (got < 0 && errno == EINTR)
            continue;
        source->failure = got ? errno : 0;
        source->ended = true;
    }
    return 0;
}

size_t source_peek(struct source *source, size_t size, const u8 **bytes)
{
    if (source->buffer.count - source->start < size && source->start) {
        source->buffer.count -= source->start;
        memmove(source->buffer.items, source->buffer.items + source->start, source->buffer.count);
        source->start = 0;
    }
    /* The buffer grows only with bytes that really came, whatever size a file claims. */
    while (!source->buffer.items ||
           (source->buffer.count - source->start < size && !source->ended)) {
        ARRAY_RESERVE(source->buffer, source->buffer.count + READ_SIZE);
        source->buffer.count +=
            read_some(source, source->buffer.items + source->buffer.count, READ_SIZE);
    }
    *bytes = source->buffer.items + source->start;
    return source->buffer.count - source->start;
}

void source_consume(struct source *source, size_t size)
{
    source->start += size;
}

size_t source_read(void *context, void *bytes, size_t size)
{
    struct source *source = context;
    if (source->start == source->buffer.count)
        return read_some(source, bytes, size);
    size = MINIMUM(size, source->buffer.count - source->start);
    memcpy(bytes, source->buffer.items + source->start, size);
    source->start += size;
    return size;
}

static bool spool(struct source *source, struct error *error)
{
    int copy = temporary_file(error);
    if (copy < 0)
        return false;
    const u8 *bytes;
    for (size_t size; (size = source_peek(source, 1, &bytes)); source_consume(source, size)) {
        if (!write_all(copy, bytes, size)) {
            error_set(error, "cannot keep a copy of %s: %s; set TMPDIR to a folder with room",
                      source->path, strerror(errno));
            close(copy);
            return false;
        }
    }
    close(source->fd);
    source->fd = copy;
    source->regular = true;
    source_rewind(source);
    return true;
}

u64 source_size(const struct source *source)
{
    struct stat status;
    return source->regular && !fstat(source->fd, &status) ? (u64)status.st_size : 0;
}

int source_as_file(struct source *source, u64 *size, struct error *error)
{
    if (!source->regular && !spool(source, error))
        return -1;
    *size = source_size(source);
    return source->fd;
}

void source_rewind(struct source *source)
{
    lseek(source->fd, 0, SEEK_SET);
    source->start = source->buffer.count = 0;
    source->ended = false;
}

const char *source_path(const struct source *source)
{
    return source->path;
}

int source_failure(const struct source *source)
{
    return source->failure;
}

bool source_was_stopped(const struct source *source)
{
    return source->stopped;
}

void source_close(struct source *source)
{
    close(source->fd);
    free(source->buffer.items);
    free(source);
}
