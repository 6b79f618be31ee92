/* frames ROUNDS: spends its time under every kind of stack frame that compilers make, first in the
 * main thread and then in another. tests/unwind/judge.awk knows who calls whom. */
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Each stays one function, under its own name. */
#ifdef __clang__
#define WHOLE __attribute__((noinline))
#else
#define WHOLE __attribute__((noipa))
#endif

static volatile int sink, one = 1;
static volatile sig_atomic_t signalled;
static void *volatile escaped;
static timer_t timer;
static long rounds;

WHOLE int in_leaf(int count)
{
    while (count--)
        sink = count;
    return sink;
}

/* Calls nothing, but runs out of scratch registers. */
WHOLE int in_busy_leaf(int count)
{
    unsigned a = (unsigned)sink, b = (unsigned)sink, c = (unsigned)sink, d = (unsigned)sink;
    unsigned e = (unsigned)sink, f = (unsigned)sink, g = (unsigned)sink, h = (unsigned)sink;
    volatile unsigned local[2];
    local[0] = local[1] = a;
    while (count--) {
        a += b ^ h, b += c ^ a, c += d ^ b, d += e ^ c;
        e += f ^ d, f += g ^ e, g += h ^ f, h += local[count & 1] ^ g;
    }
    return (int)((a ^ b ^ c ^ d ^ e ^ f ^ g ^ h) & 255);
}

WHOLE int in_middle(int count)
{
    return in_leaf(count) + in_busy_leaf(count) + 1;
}

WHOLE int in_tail_call(int count)
{
    return in_middle(count + one);
}

WHOLE int in_recursion(int depth)
{
    sink = depth ? in_recursion(depth - 1) : in_leaf(4);
    return sink;
}

WHOLE int in_alloca(int size)
{
    for (int i = 0; i < 2; i++) {
        escaped = __builtin_alloca((unsigned)(size + i * 24));
        sink = in_middle(2);
    }
    return sink;
}

WHOLE int in_array(int size)
{
    char array[size];
    escaped = array;
    sink = in_alloca(size);
    return sink;
}

WHOLE int in_large_frame(int count)
{
    char array[4300];
    escaped = array;
    sink = in_middle(count);
    return sink;
}

WHOLE int in_aligned_frame(int count)
{
    __attribute__((aligned(64))) char array[64];
    escaped = array;
    sink = in_middle(count);
    return sink;
}

/* Needs its frame on only one path. */
WHOLE int in_early_exit(int count)
{
    if (count & 1)
        return sink;
    return in_leaf(count) * in_leaf(count);
}

WHOLE int in_switch(int choice)
{
    int value = in_leaf(1);
    switch (choice) {
    case 0:
        return value + in_leaf(2);
    case 1:
        return value * in_middle(1);
    case 2:
        return value - in_early_exit(value);
    case 3:
        return value ^ in_busy_leaf(1);
    case 4:
        return in_middle(value);
    case 5:
        return value | in_leaf(3);
    default:
        return value;
    }
}

WHOLE int in_variadic(int count, ...)
{
    va_list arguments;
    va_start(arguments, count);
    while (count--)
        sink = in_leaf(va_arg(arguments, int));
    va_end(arguments);
    return sink;
}

WHOLE int in_floats(double number)
{
    double sum = number * in_leaf(2);
    sum += number / (in_leaf(2) + 3);
    return sum > number;
}

WHOLE int in_comparison(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b + in_leaf(1);
}

WHOLE int in_library(int seed)
{
    char text[80];
    int numbers[] = {seed, 5, 3, 9, 1};
    qsort(numbers, sizeof numbers / sizeof *numbers, sizeof *numbers, in_comparison);
    snprintf(text, sizeof text, "%d %s", numbers[1], "text");
    memmove(text + 1, text, (size_t)one * 60);
    escaped = malloc(strlen(text));
    free(escaped);
    return text[one] + (int)getppid() + (int)write(-1, text, 1);
}

WHOLE void in_handler(int number)
{
    sink = in_middle(number + 250);
    signalled = 1;
}

WHOLE void in_informed_handler(int number, siginfo_t *information, void *context)
{
    (void)information, (void)context;
    sink = in_middle(number + 250);
    signalled = 1;
}

WHOLE void in_wait(void)
{
    while (!signalled)
        continue;
}

/* The handler interrupts a function whose return address is still in a register, under one that
 * needs its frame pointer. */
WHOLE int in_signal(int informed)
{
    struct sigaction action = {.sa_flags = informed ? SA_SIGINFO : 0};
    if (informed)
        action.sa_sigaction = in_informed_handler;
    else
        action.sa_handler = in_handler;
    escaped = __builtin_alloca((size_t)one * 8);
    signalled = 0;
    sigaction(SIGUSR1, &action, NULL);
    timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 40000}, NULL);
    in_wait();
    return sink;
}

WHOLE void in_round(int number)
{
    for (int i = 0; i < 7; i++) {
        sink = in_tail_call(i) + in_recursion(i) + in_array(one + i * 8) + in_large_frame(i);
        sink = in_aligned_frame(i) + in_early_exit(i) + in_switch(i) + in_variadic(3, 1, 2, i);
        sink = in_floats(1.5);
    }
    sink = in_library(number);
    if (number % 16 == 0)
        sink = in_signal(number & 16);
}

/* Like most threads of firmware, it has no way out but a call. */
WHOLE void *in_thread(void *signals)
{
    pthread_sigmask(SIG_SETMASK, signals, NULL);
    for (int number = 0;; number++) {
        in_round(number);
        if (number == rounds)
            exit(0);
    }
}

int main(int count, char **arguments)
{
    static sigset_t all, former;
    pthread_t thread;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR1};
    if (count != 2 || timer_create(CLOCK_MONOTONIC, &event, &timer))
        return 2;
    rounds = strtol(arguments[1], NULL, 10) / 2;
    for (int number = 0; number < rounds; number++)
        in_round(number);
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &former);
    return pthread_create(&thread, NULL, in_thread, &former) || pthread_join(thread, NULL);
}
