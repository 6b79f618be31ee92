#include "core/ratio.h"
#include "tests/support/check.h"

static u64 random_number(unsigned most_bits)
{
    return random_bits() >> (63 - random_below(most_bits));
}

/* (a * b) * c / b is a * c, though the product in between has up to 128 bits. */
static void scaling_is_exact_past_64_bits(void)
{
    for (int i = 0; i < 20000; i++) {
        unsigned split = 1 + random_below(62);
        u64 a = random_number(split);
        u64 b = random_number(64 - split) | 1;
        u64 c = random_number(64 - split);
        CHECK_EQUAL(ratio_scale(a * b, c, b), a * c);
        CHECK_EQUAL(ratio_scale(c, a * b, b), a * c);
    }
    CHECK_EQUAL(ratio_scale(~0ULL - 1, ~0ULL, ~0ULL), ~0ULL - 1);
    CHECK_EQUAL(
        ratio_scale(12345678901234567890ULL, 9876543210987654321ULL, 18000000000000000001ULL),
        6774035063167877512ULL);
    CHECK_EQUAL(ratio_scale(7, 1, 2), 4);
    CHECK_EQUAL(ratio_scale(7, 1, 3), 2);
    CHECK_EQUAL(ratio_scale(1ULL << 63, 4, 2), ~0ULL);
    CHECK_EQUAL(ratio_scale(1, 1, 0), ~0ULL);
}

static void figures_round_and_carry(void)
{
    char text[RATIO_TEXT_SIZE];
    CHECK_TEXT(ratio_format(text, 0, 1, 1, 0), "0");
    CHECK_TEXT(ratio_format(text, 2, 1, 3, 0), "1");
    CHECK_TEXT(ratio_format(text, 2, 1, 3, 3), "0.667");
    CHECK_TEXT(ratio_format(text, 1999999, 1, 1000000, 2), "2.00");
    CHECK_TEXT(ratio_format(text, 1000000007, 1, 1000000000, 9), "1.000000007");
    CHECK_TEXT(ratio_format(text, ~0ULL, 1, 1, 9), "18446744073709551615.000000000");
    /* RAPL's unit, 2^-32 joules, as sysfs spells it. */
    CHECK_TEXT(ratio_format(text, 3ULL << 31, 2328306437, 10000000000000000000ULL, 6), "1.500000");
}

static void the_error_matches_a_calculation_in_floating_point(void)
{
    for (int round = 0; round < 300; round++) {
        static u64 values[500];
        struct spread spread = {0};
        u32 count = 2 + random_below(round % 10 ? 8 : LENGTH_OF(values) - 2);
        u64 base = random_number(50);
        u64 width = random_number(46) + 2;
        double mean = 0;
        double squares = 0;
        for (u32 i = 0; i < count; i++) {
            values[i] = random_bits() % width;
            spread_add(&spread, base + values[i]);
            mean += (double)values[i] / count;
        }
        for (u32 i = 0; i < count; i++)
            squares += ((double)values[i] - mean) * ((double)values[i] - mean);
        double wanted = squares / (count - 1) / count * 1e10;
        double error = (double)spread_error(&spread, 100000, count);
        CHECK(error * error <= wanted * 1.01 + 1 && error * error >= wanted * 0.99 - 1);
    }
}

int main(void)
{
    RUN(scaling_is_exact_past_64_bits);
    RUN(figures_round_and_carry);
    RUN(the_error_matches_a_calculation_in_floating_point);
    return check_status();
}
