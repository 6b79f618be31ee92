#!/bin/sh
# What the recorder costs a board.
. tests/lib.sh

# Unoptimised, so that none is inlined or folded away: FILE:FUNCTION for each that divides in 64 bits.
wide_divisions() {
    for source; do
        "$ROOT/toolchains/cc" armv7 -O0 -std=c99 -D_GNU_SOURCE -DPERFLET_BOARD -I"$ROOT" \
            -I"$ROOT/arch/arm" -S "$source" -o code.s
        awk -v file="${source##*/}" '/^[a-z_0-9]+:/ { name = substr($1, 1, length($1) - 1) }
            /__aeabi_u?ldivmod/ && !seen[name]++ { printf "%s:%s ", file, name }' code.s
    done
}

# All that a record passes through, in `record` and in `syscalls`. What is left prints figures, or
# sets the writer's clock once in some seconds.
no_sample_needs_a_64_bit_division() {
    wide_divisions "$ROOT"/arch/board*.c "$ROOT"/core/ring.c "$ROOT"/core/armor.c \
        "$ROOT"/core/fingerprint.c "$ROOT"/core/text.c "$ROOT"/core/syscalls/tally.c \
        "$ROOT"/core/stream/*.c "$ROOT"/platform/target/*.c "$ROOT"/platform/target/events/*.c \
        "$ROOT"/platform/target/output/*.c "$ROOT"/platform/target/record/*.c \
        "$ROOT"/platform/target/syscalls/*.c >found
    expect_equal "$(cat found)" "text.c:put_number writer.c:microseconds busiest.c:busiest_print "
}

run_cases no_sample_needs_a_64_bit_division
