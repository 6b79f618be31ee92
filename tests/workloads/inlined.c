/* Spends its time on one line of a function that is inlined into another. */
static volatile unsigned long sink;

static inline __attribute__((always_inline)) void inner_loop(void)
{
    /* clang-format off */
    for (unsigned long i = 0; i < 40000000; i++) sink += i; /* the hot line */
    /* clang-format on */
}

static __attribute__((noinline)) void outer_function(void)
{
    inner_loop(); /* the calling line */
    sink++;
}

int main(void)
{
    outer_function();
    return 0;
}
