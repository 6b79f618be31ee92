#!/bin/sh
# Format version 1 always opens: captures that emulated boards once made read as they did then.
. tests/lib.sh
. tests/record/lib.sh

KEPT=$ROOT/tests/captures/v1

reads_as_before() {
    "$ROOT/tests/captures/describe.sh" "$KEPT/$1" >now
    diff "$KEPT/${1%.*}.expected" now
    expect_match now '"complete": true'
}

flat_from_big_endian() { reads_as_before flat.perflet; }
frame_pointers() { reads_as_before frame_pointers.perflet; }
off_cpu_from_32_bits() { reads_as_before off_cpu.perflet; }
tracepoint_from_big_endian() { reads_as_before tracepoint.perflet; }
counts_from_big_endian() { reads_as_before counts.perflet; }
syscalls_from_32_bits() { reads_as_before syscalls.perflet; }
armour_in_a_console_log() { reads_as_before armour.log; }

stack_copies_from_32_bits() {
    reads_as_before stack_copies.perflet
    grep '^shares;' now >folded
    expect_callers
}

self_contained() {
    reads_as_before self_contained.perflet
    fold "$KEPT/self_contained.perflet"
    expect_shares 3
    expect_callers
}

run_cases flat_from_big_endian frame_pointers stack_copies_from_32_bits off_cpu_from_32_bits \
    tracepoint_from_big_endian counts_from_big_endian syscalls_from_32_bits armour_in_a_console_log \
    self_contained
