/* The calls that toolchains/lean-musl.c replaces behave as any libc's do. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/text.h"
#include "tests/support/check.h"

static void files_have_their_status(void)
{
    char path[] = "/tmp/perflet-test-XXXXXX";
    struct stat by_name, by_descriptor;
    int fd = mkstemp(path);
    CHECK(write(fd, "12345", 5) == 5);
    CHECK(futimens(fd, (struct timespec[]){{1, 0}, {1234567890, 0}}) == 0);
    CHECK(lstat(path, &by_name) == 0 && fstat(fd, &by_descriptor) == 0 &&
          by_name.st_ino == by_descriptor.st_ino && by_name.st_dev == by_descriptor.st_dev &&
          by_name.st_mode == (S_IFREG | 0600) && by_name.st_size == 5 && by_name.st_nlink == 1 &&
          by_name.st_mtime == 1234567890 && by_name.st_ctime > by_name.st_mtime);
    unlink(path);
    close(fd);
    CHECK(stat(path, &by_name) == -1 && errno == ENOENT);
}

static void a_child_writes_to_a_pipe(void)
{
    int fds[2], waiting = 0, status = 0;
    if (!CHECK(pipe2(fds, O_CLOEXEC) == 0))
        return;
    CHECK_EQUAL(fcntl(fds[0], F_GETFD), FD_CLOEXEC);
    pid_t child = fork();
    if (child == 0)
        _exit((int)write(fds[1], "abc", 3));
    CHECK(waitpid(child, &status, 0) == child && WEXITSTATUS(status) == 3);
    CHECK(ioctl(fds[0], FIONREAD, &waiting) == 0 && waiting == 3);
}

static volatile sig_atomic_t caught;

static void note_signal(int number, siginfo_t *info, void *context)
{
    (void)info, (void)context;
    caught = number;
}

static void a_handler_runs_and_returns(void)
{
    struct sigaction action = {.sa_sigaction = note_signal, .sa_flags = SA_SIGINFO}, old;
    CHECK(sigaction(SIGUSR2, &action, &old) == 0 && old.sa_handler == SIG_DFL);
    kill(getpid(), SIGUSR2);
    CHECK_EQUAL(caught, SIGUSR2);
    CHECK(sigaction(SIGUSR2, NULL, &old) == 0 && old.sa_sigaction == note_signal);
}

static void a_limit_takes_effect(void)
{
    struct rlimit limit;
    CHECK(getrlimit(RLIMIT_NOFILE, &limit) == 0);
    limit.rlim_cur = 40;
    CHECK(setrlimit(RLIMIT_NOFILE, &limit) == 0);
    CHECK_EQUAL(fcntl(STDOUT_FILENO, F_DUPFD, 39), 39);
    CHECK(fcntl(STDOUT_FILENO, F_DUPFD, 39) == -1 && errno == EMFILE);
}

static void errors_have_texts(void)
{
    char number[12];
    CHECK_TEXT(strerror(ENOENT), "No such file or directory");
    CHECK_TEXT(strerror(EROFS), "Read-only file system");
    const char *rare = strerror(EDQUOT);
    CHECK(strstr(rare, "uota") || strstr(rare, text_format(number, sizeof number, " %d", EDQUOT)));
    CHECK_EQUAL(strcspn("name=value", ",="), 4);
    CHECK_EQUAL(strcspn("name", ",="), 4);
}

static void bytes_are_filled_and_copied_at_any_alignment(void)
{
    void *(*volatile fill)(void *, int, size_t) = memset;
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    static const char source[] __attribute__((aligned(8))) = "abcdefghijklmnopqrstuvwxyz";
    bool right = true;
    for (size_t trial = 0; trial < 5 * 4 * 14; trial++) {
        char filled[24] __attribute__((aligned(8))) = "#######################";
        char copied[24] __attribute__((aligned(8))) = "#######################";
        size_t to = trial % 5, from = trial / 5 % 4, size = trial / 20;
        fill(filled + to, (int)from, size);
        copy(copied + to, source + from, size);
        for (size_t i = 0; i < sizeof filled - 1; i++)
            right &= i - to < size ? filled[i] == (char)from && copied[i] == source[from + i - to]
                                   : filled[i] == '#' && copied[i] == '#';
    }
    CHECK(right);
}

static void bytes_are_moved_over_themselves(void)
{
    void *(*volatile move)(void *, const void *, size_t) = memmove;
    bool right = true;
    for (size_t trial = 0; trial < 17 * 17 * 27; trial++) {
        u8 bytes[48] __attribute__((aligned(8)));
        size_t to = trial % 17, from = trial / 17 % 17, size = trial / 17 / 17;
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (u8)i;
        right &= move(bytes + to, bytes + from, size) == bytes + to;
        for (size_t i = 0; i < sizeof bytes; i++)
            right &= bytes[i] == (i - to < size ? from + i - to : i);
    }
    CHECK(right);
}

static void wide_numbers_divide(void)
{
    static const volatile u64 numbers[] = {1,          3,         1000,       ~0U,
                                           1ULL << 32, ~0ULL / 3, 1ULL << 63, ~0ULL};
    for (size_t i = 0; i < LENGTH_OF(numbers) * LENGTH_OF(numbers); i++) {
        u64 value = numbers[i / LENGTH_OF(numbers)], over = numbers[i % LENGTH_OF(numbers)],
            product;
        CHECK(!__builtin_mul_overflow(value / over, over, &product) && product <= value &&
              value - product < over);
    }
}

static void the_environment_is_found_by_whole_names(void)
{
    CHECK(putenv("PERFLET_NAME=value") == 0);
    CHECK_TEXT(getenv("PERFLET_NAME"), "value");
    CHECK(!getenv("PERFLET_NAM") && !getenv("PERFLET_NAMES"));
}

int main(void)
{
    RUN(files_have_their_status);
    RUN(a_child_writes_to_a_pipe);
    RUN(a_handler_runs_and_returns);
    RUN(a_limit_takes_effect);
    RUN(errors_have_texts);
    RUN(bytes_are_filled_and_copied_at_any_alignment);
    RUN(bytes_are_moved_over_themselves);
    RUN(wide_numbers_divide);
    RUN(the_environment_is_found_by_whole_names);
    return check_status();
}
