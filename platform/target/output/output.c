#include "platform/target/output/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/common/message.h"
#include "platform/target/clock.h"
#include "platform/target/emit.h"
#include "platform/target/output/pieces.h"
#include "platform/target/signals.h"

enum {
    /* A pipe or socket that polls as writable takes this much without blocking; a tty, a line. */
    LINK_CHUNK = 4096,
    CONGESTED_BYTES = 64 * 1024,
    CONGESTED_ARMOR_BYTES = 2 * ARMOR_BYTES_PER_SECOND,
    /* A gap that parity cannot fill costs the seconds until the next key frame. */
    ARMOR_KEY_FRAMES = 15,
    /* Once asked to stop, how long to wait for a link that takes nothing. */
    PATIENCE_SECONDS = 4,
    /* So that a size below that of the names alone cannot keep the recorder switching. */
    SHORTEST_PIECE_NS = 100 * NS_PER_MS
};

/* Always false. */
static bool stop(struct output *output, const char *reason)
{
    if (!output->must_stop)
        error_set(&output->error, "cannot write to '%s': %s", output->path, reason);
    output->must_stop = true;
    return false;
}

static bool fail(struct output *output)
{
    output->broken = true;
    return stop(output, errno == EPIPE ? "its reader has gone" : strerror(errno));
}

static bool check_room(struct output *output)
{
    return !output->is_file || !disk_nearly_full(&output->disk, output->fd) ||
           stop(output, "nearly out of space; free some, or use -o or --switch-max-files");
}

static bool has_backlog(const struct output *output)
{
    return !output->broken && (output->sent < output->queued || output->lines.data_lines);
}

static void send_some(struct output *output)
{
    char line[ARMOR_LINE_LENGTH];
    const void *bytes = output->queue + output->sent;
    size_t size = output->queued - output->sent;

    if (output->armor) {
        output->sent += (u32)armor_next_line(&output->lines, bytes, size, line);
        bytes = line;
        size = sizeof line;
    } else {
        size = output->is_file ? size : MINIMUM(size, LINK_CHUNK);
        output->sent += (u32)size;
    }
    output->disk.dirty = output->is_file;
    if (!write_all(output->fd, bytes, size))
        fail(output);
}

void output_send(struct output *output)
{
    output->waiting = (struct pollfd){.fd = output->fd, .events = POLLOUT};
    while (output->started && has_backlog(output) &&
           (output->is_file || poll(&output->waiting, 1, 0) > 0))
        send_some(output);

    if (!has_backlog(output))
        output->sent = output->queued = 0;
    if (!has_backlog(output) || !output->started)
        output->waiting.fd = -1;
    u32 limit = output->armor ? CONGESTED_ARMOR_BYTES : CONGESTED_BYTES;
    output->congested = output->started && output->queued - output->sent > limit;
}

static void wait_for_link(struct output *output)
{
    u64 began = clock_now();
    for (output_send(output); output->waiting.fd >= 0; output_send(output)) {
        output->waiting.revents = 0;
        signals_wait(&output->waiting, 1, NS_PER_SECOND);
        if (output->waiting.revents)
            return;
        if (signals_stop_requested() && clock_now() - began > PATIENCE_SECONDS * NS_PER_SECOND) {
            output->broken = true;
            stop(output, "nothing is reading it");
        }
    }
}

/* Names are never left out, so they alone can fill the queue. Then this waits, and it is the kernel
 * that drops records and counts them. */
static bool take_frame(void *context, const void *bytes, size_t size)
{
    struct output *output = context;
    output->bytes += size;
    while (size && !output->broken) {
        u32 waiting = output->queued - output->sent;
        u32 part = (u32)MINIMUM(size, OUTPUT_QUEUE_SIZE - waiting);
        bytes_move(output->queue, output->queue + output->sent, waiting);
        bytes_copy(output->queue + waiting, bytes, part);
        output->sent = 0;
        output->queued = waiting + part;
        bytes = (const u8 *)bytes + part;
        size -= part;
        if (size) {
            output_start(output);
            wait_for_link(output);
        }
    }
    output_send(output);
    if (output->started)
        check_room(output);
    return !output->broken;
}

static void begin_stream(struct output *output)
{
    output->piece_began = clock_now();
    output->described_keys = 0;
    emitter.stream = &output->stream;
    stream_writer_start(&output->stream, output->recording + output->piece, take_frame, output);
    if (output->armor)
        output->stream.key_frames = ARMOR_KEY_FRAMES;
}

/* So that nothing that we or the workload print lands in the stream. */
static void move_text_aside(const struct stat *stream)
{
    for (int fd = STDERR_FILENO; fd >= STDOUT_FILENO; fd--) {
        struct stat status;
        if (fstat(fd, &status) == 0 && status.st_ino == stream->st_ino &&
            status.st_dev == stream->st_dev)
            dup2(fd == STDOUT_FILENO ? STDERR_FILENO : open("/dev/null", O_WRONLY | O_CLOEXEC), fd);
    }
}

/* Early in a boot they may be closed, and messages would go into a capture that took their place.
 */
static void occupy_standard_descriptors(void)
{
    int fd;
    do
        fd = open("/", O_RDONLY | O_CLOEXEC);
    while (fd >= 0 && fd <= STDERR_FILENO);
    close(fd);
}

/* For a plain file this opens a nameless one beside it, which output_start replaces. */
static bool open_destination(struct output *output)
{
    bool standard = !strcmp(output->path, "-");
    bool plain = !standard && *output->path && capture_file_is_plain(output->path);
    int flags = O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY;
    char probe[CAPTURE_PATH_SIZE];
    struct stat status;
    struct winsize window;

    if (output->in_pieces ? !plain : output->most_pieces != 0)
        return stop(output, "pieces need --switch-output and a plain file's name");
    text_format(probe, sizeof probe, "%s.%x~", output->path, output->recording);
    output->fd = standard ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)
                          : open(plain ? probe : output->path, flags | (plain ? O_EXCL : 0), 0600);
    if (output->fd < 0 || fstat(output->fd, &status) != 0)
        return fail(output);
    if (plain)
        unlink(probe);
    output->is_plain = plain;
    output->is_file = S_ISREG(status.st_mode);
    if (output->armor)
        return check_room(output);
    if (ioctl(output->fd, TIOCGWINSZ, &window) == 0)
        return stop(output, "it is a terminal; redirect it, or use --armor");
    if (!check_room(output))
        return false;
    move_text_aside(&status);
    return true;
}

bool output_open(struct output *output, struct error *error)
{
    if (!output->path)
        output->path = output->armor && !output->in_pieces ? "-" : "perflet.data";
    output->recording = (u32)(clock_now() + clock_wall() / 2) * 2654435761U;
    output->lines.capture = (u16)(output->recording >> 16);
    output->waiting.fd = -1;
    occupy_standard_descriptors();
    if (!open_destination(output)) {
        *error = output->error;
        return false;
    }
    if (output->in_pieces)
        output->file_number = pieces_find_last(output->path);
    begin_stream(output);
    output->disk.synced_at = output->piece_began;
    return true;
}

static void create_file(struct output *output)
{
    char name[CAPTURE_PATH_SIZE];
    const char *path = output->path;
    close(output->fd);
    if (output->in_pieces) {
        pieces_trim(path, output->file_number, output->most_pieces);
        path = piece_name(name, path, ++output->file_number);
    }
    output->fd = capture_file_create(path);
    if (output->fd < 0)
        fail(output);
}

void output_start(struct output *output)
{
    if (output->started)
        return;
    output->started = true;
    if (output->is_plain)
        create_file(output);
    else if (output->is_file && strcmp(output->path, "-") != 0 && ftruncate(output->fd, 0) != 0)
        fail(output);
    output_send(output);
}

static void check_sync(struct output *output)
{
    errno = output->disk.fault;
    if (errno)
        fail(output);
}

void output_flush(struct output *output)
{
    stream_flush(&output->stream);
    output_send(output);
    disk_sync(&output->disk, output->fd, false);
    check_sync(output);
}

bool output_piece_due(struct output *output)
{
    if (!output->in_pieces || output->must_stop || !disk_idle(&output->disk, false))
        return false;
    u64 age = clock_now() - output->piece_began;
    return signals_take(SIGUSR2) || (output->switch_ns && age >= output->switch_ns) ||
           (output->switch_bytes && output->stream.bytes_written >= output->switch_bytes &&
            age >= SHORTEST_PIECE_NS);
}

static void end_stream(struct output *output)
{
    emit(RECORD_END, NULL, UNTOLD);
    stream_flush(&output->stream);
}

void output_next_piece(struct output *output)
{
    end_stream(output);
    disk_sync(&output->disk, output->fd, true);
    create_file(output);
    output->piece++;
    begin_stream(output);
}

bool output_close(struct output *output, struct error *error)
{
    output_start(output);
    end_stream(output);
    while (has_backlog(output))
        wait_for_link(output);
    /* A capture too short for a sync to have been due is left to the kernel. */
    disk_sync(&output->disk, output->fd, output->disk.has_synced);
    disk_idle(&output->disk, true);
    check_sync(output);
    if (close(output->fd) != 0)
        fail(output);
    if (output->in_pieces)
        pieces_trim(output->path, output->file_number, output->most_pieces);
    *error = output->error;
    return !output->must_stop;
}
