/* waits: sleeps in `nap` and waits for a lock in `contend`, and prints the nanoseconds that each
 * took by its own clock. */
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <time.h>

enum { ROUNDS = 4 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static sem_t locked, taken;

static long long now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static void sleep_ms(long milliseconds)
{
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL);
}

__attribute__((noinline)) static long long nap(void)
{
    long long start = now();
    sleep_ms(60);
    return now() - start;
}

__attribute__((noinline)) static long long contend(void)
{
    long long start = now();
    pthread_mutex_lock(&lock);
    pthread_mutex_unlock(&lock);
    return now() - start;
}

static void *hold(void *unused)
{
    for (int round = 0; round < ROUNDS; round++) {
        pthread_mutex_lock(&lock);
        sem_post(&locked);
        sleep_ms(40);
        pthread_mutex_unlock(&lock);
        sem_wait(&taken);
    }
    return unused;
}

int main(void)
{
    long long napped = 0, contended = 0;
    pthread_t holder;
    sem_init(&locked, 0, 0);
    sem_init(&taken, 0, 0);
    for (int round = 0; round < ROUNDS; round++)
        napped += nap();
    pthread_create(&holder, NULL, hold, NULL);
    for (int round = 0; round < ROUNDS; round++) {
        sem_wait(&locked);
        contended += contend();
        sem_post(&taken);
    }
    pthread_join(holder, NULL);
    printf("nap %lld\ncontend %lld\n", napped, contended);
    return 0;
}
