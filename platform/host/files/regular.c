#include "platform/host/files/regular.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "platform/host/base/memory.h"

enum { MOST_LINKS = 40, MOST_PATH = 4096 };

int regular_open(const char *path, struct stat *status, struct error *error)
{
    int fd = -1;
    if (!stat(path, status)) {
        if (!S_ISREG(status->st_mode)) {
            error_set(error, "not a regular file");
            return -1;
        }
        fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    }
    if (fd < 0)
        error_set(error, "%s", strerror(errno));
    return fd;
}

char *regular_read(const char *path, size_t most, size_t *size, struct error *error)
{
    struct stat status;
    int fd = regular_open(path, &status, error);
    if (fd < 0)
        return NULL;
    most = (size_t)MINIMUM((u64)status.st_size, most);
    char *bytes = memory_new(most + 1, 1);
    ssize_t got = read(fd, bytes, most);
    *size = got > 0 ? (size_t)got : 0;
    close(fd);
    return bytes;
}

struct resolution {
    char done[MOST_PATH]; /* the root, and the parts that are known to be no links */
    size_t root_length;
    char *rest;
    unsigned links;
};

static void drop_last_part(struct resolution *state)
{
    char *slash = strrchr(state->done + state->root_length, '/');
    if (slash)
        *slash = '\0';
}

/* Moves the first `length` bytes of `rest` to `done`, or replaces them with a link's target. */
static bool resolve_part(struct resolution *state, size_t length)
{
    char target[MOST_PATH];
    const char *after = state->rest + length + (state->rest[length] == '/');
    size_t used = strlen(state->done);
    ssize_t size = 0;
    if (length == 2 && !strncmp(state->rest, "..", 2)) {
        drop_last_part(state);
    } else if (length > 1 || (length && *state->rest != '.')) {
        if (used + length + 2 > sizeof state->done)
            return false;
        state->done[used] = '/';
        memcpy(state->done + used + 1, state->rest, length);
        state->done[used + 1 + length] = '\0';
        size = readlink(state->done, target, sizeof target);
        if (size < 0 && errno != EINVAL)
            return false;
    }
    if (size <= 0) {
        memmove(state->rest, after, strlen(after) + 1);
        return true;
    }
    state->done[*target == '/' ? state->root_length : used] = '\0';
    char *rest = memory_printf("%.*s/%s", (int)size, target, after);
    free(state->rest);
    state->rest = rest;
    return ++state->links <= MOST_LINKS;
}

char *resolve_within(const char *root, const char *path)
{
    struct resolution state = {.root_length = strcmp(root, "/") ? strlen(root) : 0};
    bool exists = state.root_length < sizeof state.done;
    if (exists)
        memcpy(state.done, root, state.root_length);
    state.rest = memory_printf("%s", path);
    while (exists && *state.rest)
        exists = resolve_part(&state, strcspn(state.rest, "/"));
    free(state.rest);
    return exists ? memory_printf("%s", state.done) : NULL;
}

const char *path_last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
