#!/bin/sh
# Each stated limit: what is just inside is read, and what is past it is refused, in 10 s of CPU time
# and 192 MiB.
. tests/lib.sh

# shellcheck disable=SC3045 # every sh at hand has these two limits
capped() (
    ulimit -t 10
    # A sanitizer reserves terabytes at the start.
    grep -q __asan_init "$HOST" || ulimit -v 196608
    exec "$@"
)

# reads STATUS WHAT N
reads() {
    "$TOOLS/write_extreme" "$2" "$3" >perflet.data
    expect_status "$1" capped "$HOST" report -n -g none --no-children
}

is_read() {
    reads 0 "$@"
    expect_equal "$(cat err)" ''
}

# The frame is left out like a damaged one, and the sample before it stays.
frame_is_refused() {
    expect_match out '^# Samples: 1 '
    expect_match err "a frame was refused.*$1"
    expect_equal "$(wc -l <err)" 1
}

# capture_is_refused WHAT N MESSAGE
capture_is_refused() {
    reads 1 "$1" "$2"
    expect_match err "perflet.data has more than $3.*the limit"
    expect_equal "$(cat out)$(wc -l <err)" 1
}

stack_depth() {
    "$TOOLS/write_extreme" calls 1024 >perflet.data
    expect_status 0 capped "$HOST" script -F ip
    expect_equal "$(grep -c '[0-9]' out)" 1025
    "$TOOLS/write_extreme" calls 1025 >perflet.data
    expect_status 0 capped "$HOST" report
    frame_is_refused 'stacks of 1024 calls'
}

record_size() {
    is_read record-bytes 32768
    reads 0 record-bytes 32769
    frame_is_refused 'records of 32 KiB'
}

frame_expansion() {
    is_read frame-records 16383
    expect_match out ' 16384 '
    for records in 16385 4000000000; do
        reads 0 frame-records $records
        frame_is_refused '16384 records, 512 KiB'
    done
}

events() {
    is_read events 1024
    capture_is_refused events 1025 '1024 events'
}

events_of_merged_inputs() {
    for input in 1 2 3 4 5; do
        # shellcheck disable=SC2046
        "$TOOLS/write_samples" - $(seq "${input}000" "${input}999") </dev/null
    done >perflet.data
    expect_status 1 capped "$HOST" info
    expect_match err 'more than 4096 events'
}

threads() {
    is_read threads 262144
    capture_is_refused threads 262145 '262144 threads'
}

mappings() {
    is_read forks 50000
    capture_is_refused mappings 1048577 '1048576 mappings'
}

run_cases stack_depth record_size frame_expansion events events_of_merged_inputs threads mappings
