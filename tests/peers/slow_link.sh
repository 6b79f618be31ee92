#!/bin/sh
# Links that take 11,520 bytes a second, as 115,200 baud does, or nothing at all.
. tests/lib.sh
. tests/record/lib.sh

expect_all_accounted_for() {
    expect_equal "$(fact "$1" complete)" true
    expect_equal "$(fact "$1" samples)" "$(summary_count err samples)"
    expect_equal "$(fact "$1" lost)" "$(summary_count err lost)"
}

the_default_rate_fits_a_busy_machine() {
    need_events
    # shellcheck disable=SC2016
    "$PERFLET" record --armor -g -- sh -c 'for cpu in $(seq "$(nproc)"); do "$WORKLOADS/shares" 2000 & done; wait' \
        2>err | "$TOOLS/throttle" 11520 >log
    expect_all_accounted_for log
    expect_equal "$(fact log lost)" 0
    expect_at_least "$(fact log samples)" 70 # of 47 a second
}

too_high_a_rate_drops_whole_samples_and_counts_them() {
    need_events
    "$PERFLET" record --armor -e cpu-clock -F 2000 -m 1024 -g -- "$PERFLET" stat -x , -o counted -e task-clock \
        cc -O2 -I"$ROOT" -c "$ROOT"/core/stream/*.c 2>err | "$TOOLS/throttle" 11520 >log
    expect_all_accounted_for log
    expect_at_least "$(fact log lost)" 100
    due=$(awk -F , '/task-clock/ { printf "%d", 2 * $1 }' counted)
    expect_near $(($(fact log samples) + $(fact log lost))) "$due" $((due / 5))
}

a_link_that_takes_nothing_does_not_hold_up_the_workload() {
    need_events
    # shellcheck disable=SC2016
    "$PERFLET" record -o - -e cpu-clock -F 10000 -m 1024 -g -- \
        sh -c 'cc -O2 -I"$1" -c "$1"/core/stream/*.c; touch ended' sh "$ROOT" 2>err | {
        until [ -f ended ]; do sleep 0.1; done
        cat >capture
    }
    expect_all_accounted_for capture
    expect_at_least "$(fact capture lost)" 100
    expect_at_least 300000 "$(wc -c <capture)"
}

a_request_to_stop_ends_the_wait_for_a_dead_link() {
    need_events
    mkfifo dead
    exec 3<>dead
    head -c 65536 /dev/zero >dead
    # shellcheck disable=SC2016
    expect_status 1 "$PERFLET" record -o dead -- sh -c 'kill $PPID'
    expect_match err "nothing is reading it"
}

# Its second key frame comes after 15 s. The first interval read holds all before it too.
counts_can_be_read_from_a_log_begun_late() {
    need_events
    "$PERFLET" stat record --armor -o log -x , -I 1000 --interval-count 17 -e task-clock,page-faults \
        -- sh -c "for i in $(seq -s ' ' 90); do sleep 0.2; done" 2>live
    sed 1,12d log >late
    expect_status 0 "$HOST" stat report -i late
    expect_match err 'damage cost'
    tail -n 2 live >last
    tail -n 2 out | cmp - last
}

run_cases the_default_rate_fits_a_busy_machine too_high_a_rate_drops_whole_samples_and_counts_them \
    a_link_that_takes_nothing_does_not_hold_up_the_workload a_request_to_stop_ends_the_wait_for_a_dead_link \
    counts_can_be_read_from_a_log_begun_late
