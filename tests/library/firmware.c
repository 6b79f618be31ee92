/* Uses the installed library as firmware would. It has names of its own that the library uses
 * inside too, and prints what it counted, a line for each step. */
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <perflet.h>

int event_open, text_printf, stream_write, clock_now;

static struct perflet_counters counters;

static void take_faults(int count)
{
    size_t size = (size_t)getpagesize();
    while (count--) {
        char *page = mmap(NULL, size, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        *(volatile char *)page = 1;
        munmap(page, size);
    }
}

static void count_faults(int count)
{
    perflet_start(&counters);
    take_faults(count);
    perflet_stop(&counters);
}

static void show(const char *step, unsigned index)
{
    static const char *const states[] = {"counted", "not-counted", "not-supported", "no-such"};
    struct perflet_count count;
    enum perflet_state state = perflet_read(&counters, index, &count);
    printf("%s,%s,%llu\n", step, states[state], count.value);
}

static int write_to_file(void *file, const void *bytes, size_t size)
{
    return file && fwrite(bytes, 1, size, file) == size ? 0 : -1;
}

static int lowest_free_descriptor(void)
{
    int fd = dup(STDOUT_FILENO);
    close(fd);
    return fd;
}

static void count_a_child(const char *step, unsigned flags)
{
    perflet_open(&counters, "page-faults", flags);
    perflet_start(&counters);
    if (!fork()) {
        take_faults(3000);
        _exit(0);
    }
    wait(NULL);
    show(step, 0);
    perflet_close(&counters);
}

int main(void)
{
    FILE *file = fopen("firmware.data", "wb");
    int first_free = lowest_free_descriptor();
    if (!file)
        return 1;
    int failed = perflet_open(&counters, "page-faults,cyclez", 0);
    printf("typo,%d,%u,%s\n", failed, perflet_event_count(&counters), perflet_error(&counters));

    perflet_open(&counters, "{page-faults,task-clock},L1-icache-prefetches", 0);
    show("before", 0);
    printf("unwritable,%d\n", perflet_stream_begin(&counters, "", write_to_file, NULL));
    failed = perflet_stream_begin(&counters, "frames", write_to_file, file);
    count_faults(100);
    take_faults(5000);
    count_faults(200);
    show("spans", 0);
    failed |= perflet_stream_add();
    perflet_reset(&counters);
    count_faults(1000);
    show("reset", 0);
    show("beyond", 3);
    failed |= perflet_stream_add();
    failed |= perflet_stream_end();
    printf("ended,%d\n", perflet_stream_add());
    perflet_close(&counters);

    count_a_child("alone", 0);
    count_a_child("inherit", PERFLET_INHERIT);
    printf("leaked,%d\n", lowest_free_descriptor() - first_free);
    return fclose(file) || failed;
}
