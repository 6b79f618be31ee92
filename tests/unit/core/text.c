/* Our formatting and number parsing, against libc's. */
#include <stdio.h>

#include "core/text.h"
#include "tests/support/check.h"

#define CHECK_FORMAT(...)                                                                          \
    do {                                                                                           \
        char ours[200], theirs[200];                                                               \
        snprintf(theirs, sizeof theirs, __VA_ARGS__);                                              \
        CHECK_TEXT(text_format(ours, sizeof ours, __VA_ARGS__), theirs);                           \
    } while (0)

static void formats_as_printf_does(void)
{
    for (int round = 0; round < 2000; round++) {
        u64 value = random_bits();
        value >>= random_below(64);
        int width = (int)random_below(30), signed_width = width - 15;
        CHECK_FORMAT("%llu %llx %lld %zu|%%", value, value, (s64)value, (size_t)value);
        CHECK_FORMAT("%u %x %d %c", (u32)value, (u32)value, (s32)value, 'a' + width % 26);
        CHECK_FORMAT("%*u|%0*u|%-*d|%09x", signed_width, (u32)value, width, (u32)value, width,
                     (s32)value, (u32)value);
        CHECK_FORMAT("%*s|%-12s|%.*s|%-*.*s|", signed_width, "one", "two", width, "three", width,
                     width / 8, "four");
    }
}

static void cuts_what_does_not_fit_and_hides_control_characters(void)
{
    char small[6];
    CHECK_TEXT(text_format(small, sizeof small, "%s", "a\033[2Jbcd"), "a?[2J");
}

static void reads_numbers_up_to_the_largest(void)
{
    u64 value;
    CHECK_TEXT(text_number("18446744073709551615,", 10, &value), ",");
    CHECK_EQUAL(value, ~0ULL);
    CHECK_TEXT(text_number("0XfF ", 0, &value), " ");
    CHECK_EQUAL(value, 255);
    CHECK_TEXT(text_number("010a", 0, &value), "a");
    CHECK_EQUAL(value, 10);
    CHECK(!text_number("18446744073709551616", 10, &value));
    CHECK(!text_number("10000000000000000", 16, &value));
    CHECK(!text_number("-1", 10, &value));
}

int main(void)
{
    RUN(formats_as_printf_does);
    RUN(cuts_what_does_not_fit_and_hides_control_characters);
    RUN(reads_numbers_up_to_the_largest);
    return check_status();
}
