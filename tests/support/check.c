#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>

enum { MOST_FAILURES_SHOWN = 20 };

static unsigned failures;
static u64 random_state;

void check_run(const char *name, void (*test)(void))
{
    unsigned before = failures;
    random_seed(1);
    test();
    printf("%s %s\n", failures == before ? "ok" : "not ok", name);
    fflush(stdout);
}

int check_status(void)
{
    return failures != 0;
}

bool check_true(bool holds, const char *source, const char *file, int line)
{
    if (!holds && failures++ < MOST_FAILURES_SHOWN)
        printf("# %s:%d: %s\n", file, line, source);
    return holds;
}

bool check_equal(u64 got, u64 wanted, const char *source, const char *file, int line)
{
    if (got != wanted && failures++ < MOST_FAILURES_SHOWN)
        printf("# %s:%d: %s is %llu (%#llx), not %llu (%#llx)\n", file, line, source, got, got,
               wanted, wanted);
    return got == wanted;
}

bool check_text(const char *got, const char *wanted, const char *file, int line)
{
    bool same = got && strcmp(got, wanted) == 0;
    if (!same && failures++ < MOST_FAILURES_SHOWN)
        printf("# %s:%d: got \"%s\", not \"%s\"\n", file, line, got ? got : "(null)", wanted);
    return same;
}

void random_seed(u64 seed)
{
    random_state = seed;
}

u64 random_bits(void)
{
    random_state += 0x9e3779b97f4a7c15ULL;
    u64 bits = (random_state ^ random_state >> 30) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL;
    return bits ^ bits >> 31;
}

u32 random_below(u32 limit)
{
    return (u32)(random_bits() % limit);
}
