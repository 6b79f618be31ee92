/* A program to name, never to run. BUILD_NUMBER makes another build of it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef BUILD_NUMBER
#define BUILD_NUMBER 1
#endif

static volatile unsigned sink;

static inline __attribute__((always_inline)) void inlined_helper(unsigned value)
{
    sink = sink * 31 + value; /* the inlined line */
}

__attribute__((noinline)) static void private_work(unsigned count)
{
    while (count--)
        inlined_helper(count + 77 * BUILD_NUMBER);
}

__attribute__((noinline)) int public_work(const char *text)
{
    private_work((unsigned)strlen(text));
    sink += (unsigned)puts(text);
    return (int)sink;
}

int weak_alias_with_a_longer_name(const char *text) __attribute__((weak, alias("public_work")));
int _public_work_with_an_underscore(const char *text) __attribute__((alias("public_work")));
int public(const char *text) __attribute__((alias("public_work")));

int main(int count, char **arguments)
{
    if (!getenv(arguments[count - 1]))
        abort();
    return public_work(arguments[0]) + 1;
}
