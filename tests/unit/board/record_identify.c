/* The identity of a file whose process ends while, or before, it is looked up. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arch/board.h"
#include "platform/target/record/identify.h"
#include "platform/target/record/paths.h"
#include "tests/support/check.h"

static const char *program;
static pid_t child;
static u32 opens;

static void end_child(void)
{
    if (child) {
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
    }
    child = 0;
}

/* The file has been found by now. */
int board_file_open(const char *path)
{
    end_child();
    opens++;
    int fd = open(path, O_RDONLY);
    return fd < 0 ? -errno : fd;
}

static size_t read_at(void *fd, u64 offset, void *bytes, size_t size)
{
    return (size_t)pread(*(int *)fd, bytes, size, (off_t)offset);
}

/* A new process that maps this program's file, but with an inode that far from the true one. */
static struct code_mapping map_in_child(u32 inode_error)
{
    char path[PATH_MAX];
    struct stat status = {0};
    CHECK(realpath(program, path) && !stat(path, &status));
    child = fork();
    while (!child)
        pause();
    return (struct code_mapping){.pid = (u32)child,
                                 .path = paths_intern(path, (u32)status.st_ino + inode_error)};
}

static void check_is_program(const struct code_mapping *mapping)
{
    struct identity found, truth;
    int fd = open(program, O_RDONLY);
    identity_of_file(&truth, IDENTITY_BUILD_ID, read_at, &fd);
    close(fd);
    identify_file(&found, mapping, 0);
    CHECK(truth.size && found.kind == truth.kind && found.size == truth.size &&
          !memcmp(found.bytes, truth.bytes, truth.size));
}

static void a_process_may_end_between_the_stat_and_the_open(void)
{
    struct code_mapping mapping = map_in_child(0);
    check_is_program(&mapping);
    CHECK_EQUAL(opens, 2);
    end_child();
}

static void a_process_may_have_ended_before(void)
{
    struct code_mapping mapping = map_in_child(0);
    end_child();
    check_is_program(&mapping);
}

static void another_file_at_its_path_is_not_taken_for_it(void)
{
    struct identity found;
    struct code_mapping mapping = map_in_child(1);
    end_child();
    identify_file(&found, &mapping, 0);
    CHECK(found.kind == IDENTITY_FINGERPRINT && !found.size);
}

int main(int count, char **arguments)
{
    program = arguments[count - 1];
    identify_start();
    RUN(a_process_may_end_between_the_stat_and_the_open);
    RUN(a_process_may_have_ended_before);
    RUN(another_file_at_its_path_is_not_taken_for_it);
    return check_status();
}
