/* keys FILE: works with thousands of random keys on its stack, and lists them in FILE in hex, cut
 * into words as wide as a pointer. */
#include <stdio.h>
#include <time.h>

enum { ROUNDS = 16, WORDS = 512 };

static volatile unsigned long sink;

__attribute__((noinline)) static void use_keys(const unsigned long *keys)
{
    unsigned long mixed = 0;
    for (clock_t end = clock() + CLOCKS_PER_SEC / 100; clock() < end;)
        for (unsigned i = 0; i < 400 * WORDS; i++)
            mixed = mixed * 3 + keys[i % WORDS];
    sink = mixed;
}

int main(int count, char **arguments)
{
    FILE *source = fopen("/dev/urandom", "rb");
    FILE *list = count == 2 ? fopen(arguments[1], "w") : NULL;
    if (!source || !list)
        return 2;
    for (unsigned round = 0; round < ROUNDS; round++) {
        unsigned long keys[WORDS];
        if (fread(keys, sizeof keys, 1, source) != 1)
            return 1;
        for (unsigned i = 0; i < WORDS; i++)
            fprintf(list, "%lx\n", keys[i]);
        use_keys(keys);
    }
    return fclose(list) != 0;
}
