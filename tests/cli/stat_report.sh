#!/bin/sh
# `stat record` on this machine's own processes, replayed by `stat report`.
. tests/lib.sh
. tests/support/stat.sh

replay_is_the_live_output() {
    need_events
    for options in '' -x\; -j '-r 3' '-r 2 -x,' '-I 10' '-I 10 -j' -dd; do
        # shellcheck disable=SC2086
        "$PERFLET" stat record $options -- sleep 0.03 2>live
        expect_match live task-clock
        expect_status 0 "$HOST" stat report
        diff live out
        expect_equal "$(cat err)" ''
    done
}

a_pipe_keeps_the_program_out() {
    need_events
    "$PERFLET" stat record -e page-faults -o - sh -c "echo noise; '$FAULTS' 1000" 2>board |
        "$HOST" stat report -i - -x, >out
    expect_equal "$(cat board)" noise
    expect_near "$(field out page-faults 1)" 1200 200
}

threads_can_be_regrouped() {
    need_events
    start_workers 1000 2
    "$PERFLET" stat record -x, -e page-faults -p "$workers" sh -c "$ONE_ROUND" 2>live
    expect_status 0 "$HOST" stat report --per-thread
    expect_near "$(field out ^worker2- 2)" 2000 10
    expect_equal "$(awk -F, '{ sum += $2 } END { print sum }' out)" "$(field live . 1)"

    "$PERFLET" stat record -x, --per-thread -e page-faults -p "$workers" sh -c "$ONE_ROUND"
    expect_status 0 "$HOST" stat report --global --columns
    expect_match out '^ +30[0-9]{2} +page-faults'
    expect_status 1 "$HOST" stat report --per-core
    expect_match err 'it counted threads, not CPUs; record with -a'
}

a_cut_capture_gives_its_whole_rounds() {
    need_events
    "$PERFLET" stat record -x, -e page-faults "$FAULTS" 100 2>live
    head -c $(($(wc -c <perflet.data) - 1)) perflet.data >short
    expect_status 0 "$HOST" stat report -i short
    diff live out
    expect_equal "$(wc -l <err)" 1
}

other_files_are_named_as_such() {
    need_events
    echo 'some text' >text
    expect_status 1 "$HOST" stat report -i text
    expect_match err 'text.*not a'
    expect_status 1 "$HOST" stat report
    expect_match err 'perflet.data'
    "$PERFLET" record -e cpu-clock:u true
    expect_status 1 "$HOST" stat report
    expect_match err "samples, not counts; use 'report'"
}

run_cases replay_is_the_live_output a_pipe_keeps_the_program_out threads_can_be_regrouped \
    a_cut_capture_gives_its_whole_rounds other_files_are_named_as_such
