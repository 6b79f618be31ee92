#include "platform/host/base/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/host/base/names.h"

extern char **environ;

enum { INPUT, OUTPUT, COMPLAINTS, CHANNELS };
enum { READ_SIZE = 65536 };

struct tool {
    const char *name;
    pid_t pid;
    int fds[CHANNELS]; /* -1 once closed */
    char complaint[200];
    size_t complaint_length;
    tool_output pending; /* read by tool_ask(), not yet handed on */
};

static void close_channel(struct tool *tool, int channel)
{
    if (tool->fds[channel] >= 0)
        close(tool->fds[channel]);
    tool->fds[channel] = -1;
}

/* The input is a socket, so that writing to a tool that has died raises no SIGPIPE. */
static int open_channel(struct tool *tool, int channel, int *far_end)
{
    int ends[2];
    if (channel == INPUT ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends))
        return errno;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    tool->fds[channel] = ends[0];
    *far_end = ends[1];
    return 0;
}

/* Returns an errno value. A process group of its own keeps Ctrl-C, which may be meant only for the
 * recorder at the head of the pipe, from the tool. */
static int spawn(struct tool *tool, const char *const arguments[])
{
    int far_ends[CHANNELS] = {-1, -1, -1};
    int failure = 0;
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    for (int channel = 0; channel < CHANNELS && !failure; channel++) {
        failure = open_channel(tool, channel, &far_ends[channel]);
        if (!failure)
            failure = posix_spawn_file_actions_adddup2(&actions, far_ends[channel], channel);
    }
    if (!failure)
        failure = posix_spawnp(&tool->pid, arguments[0], &actions, &attributes,
                               (char *const *)arguments, environ);
    for (int channel = 0; channel < CHANNELS; channel++)
        if (far_ends[channel] >= 0)
            close(far_ends[channel]);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

struct tool *tool_start(const char *const arguments[], struct error *error)
{
    struct tool *tool = memory_new(1, sizeof *tool);
    *tool = (struct tool){.name = name_intern(arguments[0]), .fds = {-1, -1, -1}};
    /* A tool that another thread started meanwhile would inherit these channels, and hold them
     * open. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    int failure = spawn(tool, arguments);
    pthread_mutex_unlock(&lock);
    if (!failure)
        return tool;
    if (failure == ENOENT)
        error_set(error, "%s is not installed", tool->name);
    else
        error_set(error, "cannot run %s: %s", tool->name, strerror(failure));
    for (int channel = 0; channel < CHANNELS; channel++)
        close_channel(tool, channel);
    free(tool);
    return NULL;
}

static bool must_retry(ssize_t result)
{
    return result < 0 && (errno == EINTR || errno == EAGAIN);
}

static size_t read_channel(struct tool *tool, int channel, void *bytes, size_t capacity)
{
    ssize_t got = read(tool->fds[channel], bytes, capacity);
    if (got <= 0 && !must_retry(got))
        close_channel(tool, channel);
    return got > 0 ? (size_t)got : 0;
}

static void read_complaints(struct tool *tool)
{
    char bytes[4096];
    size_t got = read_channel(tool, COMPLAINTS, bytes, sizeof bytes);
    got = MINIMUM(got, sizeof tool->complaint - 1 - tool->complaint_length);
    memcpy(tool->complaint + tool->complaint_length, bytes, got);
    tool->complaint_length += got;
}

/* Input that the tool refuses counts as taken: its exit status tells the rest. */
static void feed(struct tool *tool, const u8 **input, size_t *size)
{
    ssize_t sent = send(tool->fds[INPUT], *input, *size, MSG_NOSIGNAL);
    if (must_retry(sent))
        return;
    size_t taken = sent < 0 ? *size : (size_t)sent;
    *input += taken;
    *size -= taken;
}

size_t tool_exchange(struct tool *tool, const u8 **input, size_t *size, void *output,
                     size_t capacity)
{
    while (!tool_ended(tool)) {
        if (*size) {
            feed(tool, input, size);
            if (!*size)
                return 0;
        }
        struct pollfd polls[CHANNELS] = {{*size ? tool->fds[INPUT] : -1, POLLOUT, 0},
                                         {tool->fds[OUTPUT], POLLIN, 0},
                                         {tool->fds[COMPLAINTS], POLLIN, 0}};
        if (poll(polls, CHANNELS, -1) < 0 && !must_retry(-1))
            close_channel(tool, OUTPUT);
        if (polls[COMPLAINTS].revents)
            read_complaints(tool);
        size_t got = polls[OUTPUT].revents ? read_channel(tool, OUTPUT, output, capacity) : 0;
        if (got)
            return got;
    }
    return 0;
}

void tool_end_input(struct tool *tool)
{
    close_channel(tool, INPUT);
}

bool tool_ended(const struct tool *tool)
{
    return tool->fds[OUTPUT] < 0;
}

static bool explain_failure(struct tool *tool, int status, struct error *error)
{
    char *line = tool->complaint + strspn(tool->complaint, "\r\n");
    line[strcspn(line, "\r\n")] = '\0';
    if (*line)
        return error_set(error, "%s failed: %s", tool->name, name_printable(line));
    if (WIFSIGNALED(status))
        return error_set(error, "%s was killed by signal %d", tool->name, WTERMSIG(status));
    return error_set(error, "%s failed with status %d", tool->name, WEXITSTATUS(status));
}

bool tool_finish(struct tool *tool, struct error *error)
{
    bool stopped = !tool_ended(tool);
    int status = 0;
    if (stopped)
        kill(tool->pid, SIGKILL);
    close_channel(tool, INPUT);
    close_channel(tool, OUTPUT);
    while (!stopped && tool->fds[COMPLAINTS] >= 0) {
        poll(&(struct pollfd){tool->fds[COMPLAINTS], POLLIN, 0}, 1, -1);
        read_complaints(tool);
    }
    close_channel(tool, COMPLAINTS);
    while (must_retry(waitpid(tool->pid, &status, 0)))
        continue;
    bool succeeded = stopped || !status || explain_failure(tool, status, error);
    free(tool->pending.items);
    free(tool);
    return succeeded;
}

/* Appends at most `most` bytes. */
static void collect(struct tool *tool, const u8 **input, size_t *size, size_t most,
                    tool_output *output)
{
    size_t room = MINIMUM(most, (size_t)READ_SIZE);
    ARRAY_RESERVE(*output, output->count + room + 1);
    output->count += tool_exchange(tool, input, size, output->items + output->count, room);
    output->items[output->count] = '\0';
}

bool tool_run(const char *const arguments[], const void *input, size_t size, size_t most,
              tool_output *output, struct error *error)
{
    struct tool *tool = tool_start(arguments, error);
    if (!tool)
        return false;
    const u8 *rest = input;
    size_t before = output->count;
    do {
        if (!size)
            tool_end_input(tool);
        collect(tool, &rest, &size, most - (output->count - before), output);
    } while (!tool_ended(tool) && output->count - before < most);
    return tool_finish(tool, error);
}

static bool converse(struct tool *tool, const tool_output *question, line_callback *take,
                     void *context)
{
    const u8 *rest = (const u8 *)question->items;
    size_t size = question->count;
    tool_output *pending = &tool->pending;
    bool wanted = true;
    while (wanted && !tool_ended(tool)) {
        collect(tool, &rest, &size, READ_SIZE, pending);
        char *line = pending->items;
        char *end = line + pending->count;
        for (char *stop; wanted && (stop = memchr(line, '\n', (size_t)(end - line)));) {
            *stop = '\0';
            wanted = take(context, line);
            line = stop + 1;
        }
        pending->count = (size_t)(end - line);
        memmove(pending->items, line, pending->count);
    }
    return !wanted;
}

bool tool_ask(struct tool **tool, const tool_output *question, line_callback *take, void *context,
              struct error *error)
{
    if (converse(*tool, question, take, context))
        return true;
    error_set(error, "%s ended without an answer", (*tool)->name);
    tool_finish(*tool, error);
    *tool = NULL;
    return false;
}

void tool_add_line(tool_output *question, const char *line)
{
    size_t length = strlen(line);
    ARRAY_RESERVE(*question, question->count + length + 1);
    memcpy(question->items + question->count, line, length + 1);
    question->count += length;
    question->items[question->count++] = '\n';
}

static bool is_on_path(const char *program)
{
    if (strchr(program, '/'))
        return !access(program, X_OK);
    bool found = false;
    for (const char *rest = getenv("PATH"); rest && *rest && !found;) {
        size_t length = strcspn(rest, ":");
        char *path = memory_printf("%.*s/%s", (int)length, rest, program);
        found = !access(path, X_OK);
        free(path);
        rest += length + (rest[length] == ':');
    }
    return found;
}

const char *tool_for_target(const char *name)
{
    const char *prefix = getenv("CROSS_COMPILE");
    if (!prefix || !*prefix)
        return NULL;
    char *program = memory_printf("%s%s", prefix, name);
    const char *found = is_on_path(program) ? name_intern(program) : NULL;
    free(program);
    return found;
}
