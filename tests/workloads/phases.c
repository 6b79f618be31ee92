/* phases STEP...: changes what a recorder must follow, and works for 50 ms after each step under a
 * function named for it.
 *
 *     thread, fork, signal   in a new thread, a child or a signal handler
 *     exec                   the remaining steps run in a new image
 *     PATH.so                in this file built as a library, through dlopen
 *     !COMMAND               runs it in a shell; "unload" closes the last library
 *     crowd                  after 500 idle children have come to fill the recorder's tables
 *     deaf                   stops its parent and overflows the ring; "heard" lets it go on
 *     realtime               for 400 ms, at SCHED_FIFO priority 10
 *     pause                  sleeps for a second
 *     leave                  the first thread exits, and another takes the remaining steps */
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static volatile unsigned sink;
static char *program;
static void *library;

static long long cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

__attribute__((noinline)) static void work(void)
{
    for (long long end = cpu_ms() + 50; cpu_ms() < end;)
        for (unsigned i = 0; i < 200000; i++)
            sink += i;
}

#define PHASE(name)                                                                                \
    void name(void);                                                                               \
    __attribute__((noinline)) void name(void)                                                      \
    {                                                                                              \
        work();                                                                                    \
        sink += __LINE__;                                                                          \
    }

PHASE(in_thread)
PHASE(in_child)
PHASE(in_handler)
PHASE(in_library)
PHASE(after_exec)
PHASE(after_crowd)
PHASE(after_leaving)

static void *thread_main(void *unused)
{
    in_thread();
    return unused;
}

static void on_signal(int number)
{
    in_handler();
    sink += (unsigned)number;
}

static void map_code(int count)
{
    while (count--)
        sink += mmap(NULL, 4096, PROT_EXEC | (count % 2 ? PROT_READ : PROT_WRITE),
                     MAP_SHARED | MAP_ANONYMOUS, -1, 0) == MAP_FAILED;
}

static void crowd(void)
{
    int ends[2];
    char byte;
    if (pipe(ends))
        _exit(1);
    for (int i = 0; i < 500; i++) {
        if (!fork()) {
            close(ends[1]);
            map_code(8);
            _exit(read(ends[0], &byte, 1) != 0);
        }
    }
    after_crowd();
    close(ends[1]);
    while (wait(NULL) > 0)
        continue;
}

static void call_library(const char *path)
{
    void (*function)(void) = NULL;
    library = dlopen(path, RTLD_NOW);
    if (!library)
        _exit(1);
    *(void **)&function = dlsym(library, "in_library");
    function();
}

static void *take_steps(void *steps);

static void *take_over(void *steps)
{
    after_leaving();
    take_steps(steps);
    _exit(0);
}

static void *take_steps(void *steps)
{
    pthread_t thread;
    for (char **step = steps; *step; step++) {
        if (!strcmp(*step, "thread")) {
            pthread_create(&thread, NULL, thread_main, NULL);
            pthread_join(thread, NULL);
        } else if (**step == '!') {
            sink += (unsigned)system(*step + 1);
        } else if (!strcmp(*step, "unload")) {
            dlclose(library);
        } else if (!strcmp(*step, "fork")) {
            if (!fork()) {
                in_child();
                _exit(0);
            }
            wait(NULL);
        } else if (!strcmp(*step, "signal")) {
            signal(SIGUSR1, on_signal);
            raise(SIGUSR1);
        } else if (!strcmp(*step, "exec")) {
            step[-1] = program;
            step[0] = "again";
            execv(program, step - 1);
        } else if (!strcmp(*step, "again")) {
            after_exec();
        } else if (!strcmp(*step, "crowd")) {
            crowd();
        } else if (!strcmp(*step, "deaf")) {
            kill(getppid(), SIGSTOP);
            work();
            map_code(1000);
        } else if (!strcmp(*step, "heard")) {
            kill(getppid(), SIGCONT);
            nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
        } else if (!strcmp(*step, "realtime")) {
            if (pthread_setschedparam(pthread_self(), SCHED_FIFO,
                                      &(struct sched_param){.sched_priority = 10}))
                _exit(1);
            for (int i = 0; i < 8; i++)
                work();
        } else if (!strcmp(*step, "pause")) {
            sleep(1);
        } else if (!strcmp(*step, "leave")) {
            pthread_create(&thread, NULL, take_over, step + 1);
            pthread_exit(NULL);
        } else {
            call_library(*step);
        }
    }
    return NULL;
}

int main(int count, char **arguments)
{
    program = arguments[0];
    take_steps(arguments + (count > 0));
    return 0;
}
