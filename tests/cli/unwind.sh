#!/bin/sh
# Stack copies on this machine, of an optimised program with known callers.
. tests/lib.sh
. tests/unwind/lib.sh

build() {
    need_events
    cc "$@" -D_GNU_SOURCE -pthread "$ROOT/tests/workloads/frames.c" -o frames
}

# The dynamic linker's frames can be deeper than the default copy.
unwinds_to_the_start() {
    build "$@"
    "$PERFLET" record -e cpu-clock -F 4000 --call-graph dwarf,16384 -m 512 ./frames 40000
    judge 99 perflet.data / /
    expect_match stacks '^whole;.*in_signal.*handler'
}

unwinds_by_tables() {
    unwinds_to_the_start -O2
}

unwinds_without_tables() {
    # shellcheck disable=SC2086
    unwinds_to_the_start -Os $NO_TABLES
}

report_says_why_stacks_are_cut() {
    build -O2
    "$PERFLET" record -e cpu-clock --call-graph dwarf,64 ./frames 20000
    expect_status 0 "$HOST" report
    expect_match err 'stacks \([0-9.]+%\) are cut short'
    expect_match err 'deeper than the part that was copied; record with a larger copy'
}

run_cases unwinds_by_tables unwinds_without_tables report_says_why_stacks_are_cut
