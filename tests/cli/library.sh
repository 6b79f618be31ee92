#!/bin/sh
# libperflet, installed and used from C.
. tests/lib.sh
. tests/support/library.sh
. tests/support/stat.sh

# build PROGRAM SOURCE
build() {
    ${CC:-cc} -std=c99 -D_GNU_SOURCE -Wall -Wextra -pedantic -Werror -I"$INSTALLED/include" "$ROOT/$2" \
        -L"$INSTALLED/lib" -lperflet -o "$1"
}

the_example_counts_and_writes_a_capture() {
    build example platform/library/example.c
    check_example
}

firmware_counts_its_own_spans() {
    need_events
    build firmware tests/library/firmware.c
    ./firmware >out
    expect_match out "^typo,-1,0,.*cyclez.*cycles"
    expect_match out '^before,not-counted,0$'
    expect_near "$(field out ^spans,counted 3)" 302 2
    expect_near "$(field out ^reset,counted 3)" 1002 2
    expect_near "$(field out ^alone,counted 3)" 50 50
    expect_near "$(field out ^inherit,counted 3)" 3100 100
    expect_equal "$(grep -E '^(unwritable|beyond|ended|leaked)' out | xargs)" \
        'unwritable,-1 beyond,no-such,0 ended,-1 leaked,0'
    "$HOST" stat report -x, -i firmware.data >tables 2>&1
    expect_equal "$(field tables page-faults 1)" "$(field out '^(spans|reset)' 3)"
    expect_equal "$(wc -l <tables)" 6
}

only_our_prefix_is_visible_and_no_heap_is_used() {
    nm -gP "$INSTALLED/lib/libperflet.a" | grep -v ':$' >symbols
    expect_match symbols '^perflet_open T'
    awk '$2 != "U" && $2 != "w"' symbols | grep -v '^__x86.get_pc_thunk' | grep -v '^perflet_' >foreign || true
    expect_equal "$(cat foreign)" ''
    expect_no_match symbols '^(malloc|calloc|realloc|free|strdup|fopen|opendir|[a-z]*printf|exit)(64)? '
}

run_cases the_example_counts_and_writes_a_capture firmware_counts_its_own_spans \
    only_our_prefix_is_visible_and_no_heap_is_used
