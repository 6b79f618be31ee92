/* The unit tests' harness. A case is a `void f(void)`; a failed check is reported and the case goes
 * on. main() calls RUN for each case and returns check_status(). */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include "core/types.h"

#define RUN(test) check_run(#test, test)
#define CHECK(condition) check_true((condition), #condition, __FILE__, __LINE__)
#define CHECK_EQUAL(got, wanted) check_equal((u64)(got), (u64)(wanted), #got, __FILE__, __LINE__)
#define CHECK_TEXT(got, wanted) check_text((got), (wanted), __FILE__, __LINE__)

void check_run(const char *name, void (*test)(void));
int check_status(void);
bool check_true(bool holds, const char *source, const char *file, int line);
bool check_equal(u64 got, u64 wanted, const char *source, const char *file, int line);
bool check_text(const char *got, const char *wanted, const char *file, int line);

/* The same sequence on every machine; RUN reseeds it. */
void random_seed(u64 seed);
u64 random_bits(void);
u32 random_below(u32 limit);

#endif
