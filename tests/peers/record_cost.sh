#!/bin/sh
# What the recorder costs a board.
. tests/lib.sh

wide_divisions() {
    for source in "$@"; do
        "$ROOT/toolchains/cc" armv7 -Oz -std=c99 -D_GNU_SOURCE -DPERFLET_BOARD -I"$ROOT" \
            -S "$ROOT/$source.c" -o - | grep -E '__aeabi_u?ldivmod' | sed "s|^|$source:|"
    done
}

# The stream's writer divides, but only once in some seconds.
no_sample_needs_a_64_bit_division() {
    here=platform/target/record
    wide_divisions $here/busiest | grep -q . || fail "a known division was not found"
    expect_equal "$(wide_divisions core/ring platform/target/rings $here/translate $here/tasks \
        $here/mappings $here/paths $here/user_state $here/kernel_symbols $here/emit \
        core/stream/coder core/stream/dictionary core/stream/head_model core/stream/body_model \
        core/stream/chain_model core/stream/stack_model)" ""
}

run_cases no_sample_needs_a_64_bit_division
