/* calls COUNT [wait]: in each of the main thread, a thread named "helper" and a child process,
 * makes COUNT getppid calls and COUNT / 10 failing fchdir calls. The main thread then takes a
 * signal, and sleeps once for 30 ms. With "wait" it first prints a line and waits for one. */
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static long count;

static void *make_calls(void *name)
{
    if (name)
        prctl(PR_SET_NAME, name);
    for (long i = 0; i < count; i++) {
        syscall(SYS_getppid);
        if (i % 10 == 9)
            syscall(SYS_fchdir, -1L);
    }
    return NULL;
}

static void on_signal(int number)
{
    (void)number;
}

int main(int argument_count, char **arguments)
{
    pthread_t helper;
    char line;
    count = argument_count > 1 ? strtol(arguments[1], NULL, 10) : 0;
    if (argument_count > 2 &&
        (write(STDOUT_FILENO, "\n", 1) < 1 || read(STDIN_FILENO, &line, 1) < 1))
        return 1;
    if (!fork()) {
        make_calls(NULL);
        return 0;
    }
    pthread_create(&helper, NULL, make_calls, "helper");
    make_calls(NULL);
    pthread_join(helper, NULL);
    wait(NULL);
    signal(SIGUSR1, on_signal);
    raise(SIGUSR1);
    return nanosleep(&(struct timespec){.tv_nsec = 30000000}, NULL);
}
