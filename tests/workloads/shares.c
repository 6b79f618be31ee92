/* shares [MILLISECONDS [periodic]]: uses that much CPU time (default 1000), 60% of it in
 * work_sixty, 30% in work_thirty and 10% in work_ten:
 *
 *     main > one_round > big_caller > work_sixty
 *                        big_caller > work_ten
 *                      > recurse > recurse > recurse > work_thirty
 *
 * With "periodic", a round starts every millisecond, like a control loop. */
#include <stdlib.h>
#include <time.h>

#define KEPT __attribute__((noinline, used))

static volatile unsigned sink;

/* The same loop in each, equally aligned, and on registers alone so that its speed is steady. The
 * volatile local makes each a function with a frame. */
#define WORKER(name, step)                                                                         \
    KEPT __attribute__((aligned(64))) static void name(unsigned count)                             \
    {                                                                                              \
        volatile unsigned seed[32];                                                                \
        seed[count % 32] = sink;                                                                   \
        unsigned value = seed[count % 32];                                                         \
        while (count--)                                                                            \
            value = value * value + (step);                                                        \
        sink = value;                                                                              \
    }

WORKER(work_sixty, 3)
WORKER(work_thirty, 5)
WORKER(work_ten, 7)

KEPT static void big_caller(unsigned tenth)
{
    work_sixty(6 * tenth);
    work_ten(tenth);
    sink++;
}

KEPT static void recurse(unsigned tenth, unsigned depth)
{
    if (depth > 1)
        recurse(tenth, depth - 1);
    else
        work_thirty(3 * tenth);
    sink++;
}

KEPT static void one_round(unsigned tenth)
{
    big_caller(tenth);
    recurse(tenth, 3);
    sink++;
}

static long long cpu_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static void wait_for_next_millisecond(void)
{
    struct timespec next;
    clock_gettime(CLOCK_MONOTONIC, &next);
    next.tv_nsec = (next.tv_nsec / 1000000 + 1) * 1000000;
    next.tv_sec += next.tv_nsec / 1000000000;
    next.tv_nsec %= 1000000000;
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &next, NULL);
}

int main(int count, char **arguments)
{
    long long end = (count > 1 ? strtol(arguments[1], NULL, 10) : 1000) * 1000LL;
    int periodic = count > 2;
    long long round_microseconds = periodic ? 700 : 7300;
    unsigned tenth = 1000;
    for (long long now = cpu_microseconds(); now < end;) {
        long long before = now;
        one_round(tenth);
        now = cpu_microseconds();
        /* Rounds grow or shrink to their length on any machine. */
        if (now - before < round_microseconds / 2)
            tenth += tenth / 2;
        else if (now - before < round_microseconds)
            tenth += tenth / 64 + 1;
        else
            tenth -= tenth / 64;
        if (periodic)
            wait_for_next_millisecond();
    }
    return 0;
}
