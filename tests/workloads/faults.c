/* faults PAGES: takes that many page faults.
 * faults PAGES THREADS: prints a line when its threads, "worker1" and so on, are ready. For each
 * line of input, worker n takes n * PAGES faults, and then another line is printed. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { MOST_THREADS = 2000, STACK_BYTES = 1 << 17 };

static long pages;
static pthread_barrier_t barrier;

static void take_faults(long count)
{
    size_t size = (size_t)getpagesize();
    char *page = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    while (page != MAP_FAILED && count--) {
        *(volatile char *)page = 1;
        madvise(page, size, MADV_DONTNEED);
    }
}

static void *work(void *argument)
{
    long number = *(long *)argument;
    char name[32];
    snprintf(name, sizeof name, "worker%ld", number);
    prctl(PR_SET_NAME, name);
    for (;;) {
        pthread_barrier_wait(&barrier);
        pthread_barrier_wait(&barrier);
        take_faults(number * pages);
    }
    return NULL;
}

int main(int count, char **arguments)
{
    static long numbers[MOST_THREADS];
    pages = count > 1 ? strtol(arguments[1], NULL, 10) : 0;
    long threads = count > 2 ? strtol(arguments[2], NULL, 10) : 0;
    if (threads <= 0 || threads > MOST_THREADS) {
        take_faults(pages);
        return 0;
    }
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, STACK_BYTES);
    pthread_barrier_init(&barrier, NULL, (unsigned)threads + 1);
    for (long i = 0; i < threads; i++) {
        pthread_t thread;
        numbers[i] = i + 1;
        if (pthread_create(&thread, &small, work, &numbers[i]))
            return 1;
    }
    for (char byte;;) {
        pthread_barrier_wait(&barrier);
        if (write(STDOUT_FILENO, "\n", 1) != 1 || read(STDIN_FILENO, &byte, 1) != 1)
            return 0;
        pthread_barrier_wait(&barrier);
    }
}
