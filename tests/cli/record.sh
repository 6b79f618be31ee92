#!/bin/sh
# perflet record, on programs whose answers are known.
. tests/lib.sh
. tests/record/lib.sh

record() {
    need_events
    "$PERFLET" record "$@" 2>err || fail "record failed: $(cat err)"
}

# Starts `shares` for so many milliseconds, as $running, and waits until it works.
start_shares() {
    "$WORKLOADS/shares" "$1" &
    running=$!
    trap 'kill $running 2>/dev/null || true' EXIT
    until grep -q shares "/proc/$running/comm"; do sleep 0.01; done
}

wait_for_file() {
    until [ -s "$1" ]; do sleep 0.01; done
}

known_shares_and_callers_by_frame_pointers() {
    record -F 7993 --call-graph fp -- "$WORKLOADS/shares" 400
    fold perflet.data
    expect_shares 3
    expect_callers
}

known_shares_and_callers_by_stack_copies() {
    record -F 3989 -g -- "$WORKLOADS/shares" 400
    fold perflet.data
    expect_shares 3
    expect_callers
}

known_shares_of_a_loop_with_a_period_of_a_millisecond() {
    record -- sh -c "for i in 1 2 3; do '$WORKLOADS/shares' 900 periodic & done; wait"
    fold perflet.data
    expect_shares 3
}

the_summary_agrees_with_the_capture() {
    record -e cpu-clock -- sh -c "'$WORKLOADS/shares' 150; true"
    expect_equal "$(summary_count err samples)" "$(fact perflet.data samples)"
    expect_equal "$(summary_count err bytes)" "$(wc -c <perflet.data)"
    expect_equal "$(summary_count err lost) $(fact perflet.data complete)" "0 true"
    expect_match err '^ +(9[0-9]|100)\.[0-9]%  shares$'
    record -q -e cpu-clock:u -- true
    expect_equal "$(cat err)" ''
}

each_event_keeps_its_own_samples_and_period() {
    record -e '{cpu-clock,task-clock},page-faults' -c 500000 -- "$WORKLOADS/shares" 100
    "$TOOLS/dump_records" perflet.data | awk '$1 == "sample" { print $3, $7 }' | sort -u >periods
    expect_equal "$(cat periods)" "$(printf '0 500000\n1 500000')"
    record -e page-faults:u -c 1 -- "$WORKLOADS/shares" 1
    every=$(fact perflet.data samples)
    record -e page-faults:u -c 10 -- "$WORKLOADS/shares" 1
    expect_near "$(fact perflet.data samples)" $((every / 10)) 3
}

a_delay_leaves_out_the_start_but_not_the_names() {
    record -D 500 -- sh -c "'$WORKLOADS/phases' thread pause fork"
    fold perflet.data
    expect_match folded '^phases;work '
    expect_equal "$("$TOOLS/dump_records" perflet.data |
        awk '$1 == "sample" && $4 != $5' | wc -l)" 0
}

a_running_process_gets_its_name_and_mappings() {
    start_shares 20000
    for option in -p -t; do
        record -F 3989 "$option" "$running" -- sleep 0.2
        fold perflet.data
        expect_at_least "$(share '^shares;work_' .)" 80
    done
}

a_process_that_ends_while_attached_keeps_its_names() {
    need_events
    start_shares 300
    record -p "$running"
    fold perflet.data
    expect_at_least "$(share '^shares;work_' .)" 80
}

a_process_whose_first_thread_has_exited_gets_its_mappings() {
    need_events
    "$WORKLOADS/phases" leave fork fork fork fork fork thread &
    until grep -q 'State:.Z' "/proc/$!/status"; do sleep 0.01; done
    record -g -p $!
    fold perflet.data
    expect_at_least "$(share ';(take_over|thread_main);.*work' .)" 80
    "$HOST" report --no-children -g none --sort pid >table
    expect_match table " $!:phases"
}

signals_end_the_capture_cleanly() {
    need_events
    start_shares 20000
    for signal in INT TERM HUP; do
        env --default-signal "$PERFLET" record -o "$signal" -p "$running" &
        wait_for_file "$signal"
        kill -s "$signal" $!
        wait $!
        expect_equal "$(fact "$signal" complete)" true
    done
}

the_status_is_the_programs_and_its_output_stays_out_of_the_stream() {
    need_events
    expect_status 7 "$PERFLET" record -o - -- sh -c 'echo chatter; exit 7'
    expect_match err '^chatter$'
    expect_equal "$(fact out complete)" true
}

bad_input_leaves_an_earlier_capture_and_starts_nothing() {
    need_events
    echo earlier >perflet.data
    while read -r status message options; do
        # shellcheck disable=SC2086
        expect_status "$status" "$PERFLET" record $options -- touch started
        expect_match err "$message"
        expect_equal "$(grep -c '^perflet' err)" 1
    done <<'END'
2 cpu-clock -e cpu-clok
2 3-1 -C 3-1
1 1023 -C 1023
1 99999999 -p 99999999
2 -F -F 0
2 -F.conflicts -F 99 -c 1000
2 -c -c 0
2 fp.or.dwarf --call-graph lbr
2 65528 --call-graph dwarf,70000
2 512K -m 3x
2 512K -m 0
2 512K -m 4096M
1 too.small -e cpu-clock:u -g -m 1
2 99 -r 100
2 -D -D soon
1 no/such -o no/such/file
END
    expect_status 1 "$PERFLET" record -- ./no-such-program
    expect_match err no-such-program
    expect_equal "$(ls)" "$(printf 'err\nout\nperflet.data')"
    expect_equal "$(cat perflet.data)" earlier
}

run_cases known_shares_and_callers_by_frame_pointers known_shares_and_callers_by_stack_copies \
    known_shares_of_a_loop_with_a_period_of_a_millisecond the_summary_agrees_with_the_capture \
    each_event_keeps_its_own_samples_and_period a_delay_leaves_out_the_start_but_not_the_names \
    a_running_process_gets_its_name_and_mappings a_process_that_ends_while_attached_keeps_its_names \
    a_process_whose_first_thread_has_exited_gets_its_mappings \
    signals_end_the_capture_cleanly the_status_is_the_programs_and_its_output_stays_out_of_the_stream \
    bad_input_leaves_an_earlier_capture_and_starts_nothing
