/* measure RUNS COMMAND... [:: COMMAND...]...: runs the commands in turn, RUNS times over, so that
 * all meet the same noise, and prints a line for each:
 *
 *     wall ms, CPU ms with children, own CPU ms, peak KiB, own KiB, spread %, own wake-ups
 *
 * Each is a median; the spread is the range of the middle half of the wall times. "Own" leaves out
 * children and the kernel's rings. A first word of @FILE feeds that file to the command through a
 * pipe. One of %TEXT runs it on a terminal, and presses q once that text is shown. With ! it may
 * fail. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "platform/host/base/memory.h"

enum figure { WALL, CPU, OWN_CPU, PEAK, OWN_MEMORY, WAKEUPS, FIGURES };
enum { MOST_COMMANDS = 8, MOST_RUNS = 1001 };

static double milliseconds(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Adds up the numbers after `label` in a file under /proc/PID, but for perf's rings. */
static double proc_sum(pid_t pid, const char *name, const char *label)
{
    char line[512];
    double sum = 0;
    bool in_ring = false;
    snprintf(line, sizeof line, "/proc/%d/%s", pid, name);
    FILE *file = fopen(line, "r");
    while (file && fgets(line, sizeof line, file)) {
        in_ring = strstr(line, "[perf_event]") || (in_ring && !strstr(line, "VmFlags"));
        if (!in_ring && !strncmp(line, label, strlen(label)))
            sum += strtod(line + strlen(label), NULL);
    }
    if (file)
        fclose(file);
    return sum;
}

static pid_t start(char **command, int input, int output)
{
    pid_t pid = fork();
    if (pid)
        return pid;
    if (isatty(output) && (setsid() < 0 || ioctl(output, TIOCSCTTY, 0)))
        _exit(126);
    int nowhere = open("/dev/null", O_RDWR);
    dup2(input < 0 ? nowhere : input, STDIN_FILENO);
    dup2(output < 0 ? nowhere : output, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    execvp(command[0], command);
    _exit(127);
}

static int open_terminal(int *far_end)
{
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (terminal < 0 || unlockpt(terminal) ||
        (*far_end = open(ptsname(terminal), O_RDWR | O_NOCTTY | O_CLOEXEC)) < 0) {
        perror("measure: a terminal");
        exit(1);
    }
    return terminal;
}

static void quit_at(int terminal, const char *text)
{
    FILE *screen = fdopen(dup(terminal), "r");
    const char *next = text;
    for (int byte; (byte = getc(screen)) != EOF;) {
        if (!*next)
            continue;
        next = byte == *next ? next + 1 : text;
        if (!*next && write(terminal, "q", 1) != 1)
            break;
    }
    fclose(screen);
}

static void run_once(char **command, double figures[FIGURES])
{
    int ends[2] = {-1, -1}, status;
    pid_t feeder = 0;
    if (*command && **command == '@' && !pipe2(ends, O_CLOEXEC)) {
        feeder = start((char *[]){"cat", *command++ + 1, NULL}, -1, ends[1]);
        close(ends[1]);
    }
    const char *awaited = *command && **command == '%' ? *command++ + 1 : NULL;
    bool may_fail = *command && !strcmp(*command, "!") && *command++;
    int screen = -1, terminal = awaited ? open_terminal(&screen) : -1;
    if (!*command) {
        fputs("measure: a command is empty\n", stderr);
        exit(2);
    }
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    double began = milliseconds(CLOCK_MONOTONIC);
    pid_t pid = start(command, ends[0], screen);
    close(ends[0]);
    if (awaited) {
        close(screen);
        quit_at(terminal, awaited);
        close(terminal);
    }

    /* It stays a zombie until its own clock has been read. */
    sigprocmask(SIG_BLOCK, &child_ended, NULL);
    figures[OWN_MEMORY] = 0;
    for (siginfo_t ended = {0};
         !waitid(P_PID, (id_t)pid, &ended, WEXITED | WNOWAIT | WNOHANG) && !ended.si_pid;) {
        if (sigtimedwait(&child_ended, NULL, &(struct timespec){.tv_nsec = 500000000}) < 0)
            figures[OWN_MEMORY] = MAXIMUM(figures[OWN_MEMORY], proc_sum(pid, "smaps", "Rss:"));
    }
    figures[WALL] = milliseconds(CLOCK_MONOTONIC) - began;
    sigprocmask(SIG_UNBLOCK, &child_ended, NULL);
    clockid_t clock;
    figures[OWN_CPU] = clock_getcpuclockid(pid, &clock) ? 0 : milliseconds(clock);
    figures[WAKEUPS] = proc_sum(pid, "status", "voluntary_ctxt_switches:");

    struct rusage usage;
    if (wait4(pid, &status, 0, &usage) != pid || (status && !may_fail)) {
        fprintf(stderr, "measure: %s %s failed\n", command[0], command[1] ? command[1] : "");
        exit(1);
    }
    if (feeder)
        waitpid(feeder, NULL, 0);
    figures[CPU] = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
                   (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
    figures[PEAK] = (double)usage.ru_maxrss;
}

static int compare_doubles(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

int main(int count, char **arguments)
{
    static double results[MOST_COMMANDS][FIGURES][MOST_RUNS];
    size_t runs = count > 2 ? strtoul(arguments[1], NULL, 10) : 0, command_count = 1;
    char **commands[MOST_COMMANDS] = {arguments + 2};
    if (!runs || runs > MOST_RUNS)
        return 2;
    for (int i = 2; i < count - 1 && command_count < MOST_COMMANDS; i++) {
        if (!strcmp(arguments[i], "::")) {
            arguments[i] = NULL;
            commands[command_count++] = arguments + i + 1;
        }
    }
    for (size_t turn = 0; turn < runs * command_count; turn++) {
        double figures[FIGURES];
        run_once(commands[turn % command_count], figures);
        for (size_t i = 0; i < FIGURES; i++)
            results[turn % command_count][i][turn / command_count] = figures[i];
    }
    for (size_t command = 0; command < command_count; command++) {
        double(*all)[MOST_RUNS] = results[command];
        size_t middle = runs / 2;
        for (size_t i = 0; i < FIGURES; i++)
            qsort(all[i], runs, sizeof(double), compare_doubles);
        printf("%.3f %.3f %.3f %.0f %.0f %.0f %.0f\n", all[WALL][middle], all[CPU][middle],
               all[OWN_CPU][middle], all[PEAK][middle], all[OWN_MEMORY][middle],
               100 * (all[WALL][runs - 1 - runs / 4] - all[WALL][runs / 4]) / all[WALL][middle],
               all[WAKEUPS][middle]);
    }
    return 0;
}
