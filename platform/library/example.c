/* Counts what it costs to touch fresh memory, prints that, and keeps it as a capture.
 *
 *     cc example.c $(pkg-config --cflags --libs perflet) -o example
 *     ./example && perflet-host stat report -i example.data */
#include <stdio.h>

#include <perflet.h>

enum { PAGES = 16, LARGEST_PAGE = 65536 };

static struct perflet_counters counters;
static volatile char memory[PAGES][LARGEST_PAGE];

static int write_to_file(void *file, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, (FILE *)file) == size ? 0 : -1;
}

static int save(const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return -1;
    perflet_stream_begin(&counters, "touching memory", write_to_file, file);
    perflet_stream_add();
    int failed = perflet_stream_end();
    return fclose(file) || failed ? -1 : 0;
}

int main(void)
{
    if (perflet_open(&counters, "task-clock,page-faults,instructions", 0)) {
        fprintf(stderr, "%s\n", perflet_error(&counters));
        return 1;
    }

    perflet_start(&counters);
    for (int page = 0; page < PAGES; page++)
        memory[page][LARGEST_PAGE - 1] = 1;
    perflet_stop(&counters);

    for (unsigned i = 0; i < perflet_event_count(&counters); i++) {
        struct perflet_count count;
        if (perflet_read(&counters, i, &count) == PERFLET_COUNTED)
            printf("%s %llu\n", count.name, count.value);
        else
            printf("%s unavailable\n", count.name);
    }

    int failed = save("example.data");
    if (failed)
        perror("example.data");
    perflet_close(&counters);
    return failed ? 1 : 0;
}
