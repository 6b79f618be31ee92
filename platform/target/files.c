#include "platform/target/files.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "arch/board.h"

/* What getdents64 gives. */
struct folder_entry {
    u64 inode;
    u64 offset;
    u16 size;
    u8 type;
    char name[];
} __attribute__((may_alias));

static int open_path(const char *format, va_list arguments)
{
    char path[512];
    struct text text = {.buffer = path, .capacity = sizeof path};
    text_vprintf(&text, format, arguments);
    return text.failed ? -ENAMETOOLONG : board_file_open(path);
}

/* Returns 0 at the end and on an error. */
static u32 read_some(int fd, char *buffer, size_t size)
{
    ssize_t got;
    do
        got = read(fd, buffer, size);
    while (got < 0 && errno == EINTR);
    return got < 0 ? 0 : (u32)got;
}

static int read_and_close(int fd, char *buffer, size_t capacity)
{
    u32 length = 0;
    *buffer = '\0';
    if (fd < 0)
        return fd;
    for (u32 got; (got = read_some(fd, buffer + length, capacity - 1 - length));)
        length += got;
    close(fd);
    length -= length && buffer[length - 1] == '\n';
    buffer[length] = '\0';
    return (int)length;
}

int file_read(char *buffer, size_t capacity, const char *path, ...)
{
    va_list arguments;
    va_start(arguments, path);
    int fd = open_path(path, arguments);
    va_end(arguments);
    return read_and_close(fd, buffer, capacity);
}

int file_number(int otherwise, const char *path, ...)
{
    char digits[24];
    u32 number;
    va_list arguments;
    va_start(arguments, path);
    read_and_close(open_path(path, arguments), digits, sizeof digits);
    va_end(arguments);
    bool negative = *digits == '-';
    if (!text_decimal(digits + negative, &number))
        return otherwise;
    return (int)(negative ? 0 - number : number);
}

bool task_exists(s32 id)
{
    return !kill(id, 0) || errno != ESRCH;
}

bool reader_open(struct file_reader *reader, const char *path, ...)
{
    va_list arguments;
    va_start(arguments, path);
    reader->fd = open_path(path, arguments);
    va_end(arguments);
    reader->start = reader->end = 0;
    return reader->fd >= 0;
}

void reader_close(struct file_reader *reader)
{
    if (reader->fd >= 0) {
        close(reader->fd);
        reader->fd = -EBADF;
    }
}

char *reader_line(struct file_reader *reader)
{
    /* Room is kept beyond a cut line, through which the rest of it is read. */
    enum { LONGEST_LINE = sizeof reader->buffer - 128 };
    char *line = reader->buffer + reader->start;
    u32 length = reader->end - reader->start;
    char *end;
    while (!(end = memchr(line, '\n', length))) {
        length = MINIMUM(length, LONGEST_LINE);
        line = memmove(reader->buffer, line, length);
        u32 got = read_some(reader->fd, line + length, sizeof reader->buffer - length);
        if (!got) {
            reader_close(reader);
            reader->start = reader->end = 0;
            if (!length)
                return NULL;
            line[length] = '\n';
            got = 1;
        }
        reader->end = length += got;
    }
    reader->start = (u32)(end + 1 - reader->buffer);
    line[MINIMUM(end - line, LONGEST_LINE)] = '\0';
    return line;
}

u32 reader_peek_last(const struct file_reader *reader, char line[READER_SIZE])
{
    u32 end = reader->end;
    while (end > reader->start && reader->buffer[--end] != '\n')
        continue;
    u32 start = end;
    while (start > reader->start && reader->buffer[start - 1] != '\n')
        start--;
    memcpy(line, reader->buffer + start, end - start);
    line[end - start] = '\0';
    return start;
}

char *reader_name(struct file_reader *reader)
{
    for (;;) {
        if (reader->start == reader->end) {
            long got =
                syscall(SYS_getdents64, (long)reader->fd, reader->buffer, sizeof reader->buffer);
            if (got <= 0) {
                reader_close(reader);
                return NULL;
            }
            reader->start = 0;
            reader->end = (u32)got;
        }
        struct folder_entry *entry = (void *)(reader->buffer + reader->start);
        reader->start += entry->size;
        if (*entry->name != '.')
            return entry->name;
    }
}
