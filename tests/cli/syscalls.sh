#!/bin/sh
. tests/lib.sh
. tests/support/kernel.sh

CALLS=$WORKLOADS/calls

# figures FILE SYSCALL: "calls errors", added up over the rows of a table made with -x,
figures() {
    awk -F, -v name="$2" 'NF > 5 && $(NF - 5) == name { calls += $(NF - 4); errors += $(NF - 3) }
        END { print calls + 0, errors + 0 }' "$1"
}

counts_and_times_a_workload() {
    need_tracefs
    expect_status 0 with_tracefs "$PERFLET" syscalls -x, -o table "$CALLS" 1000
    expect_equal "$(figures table getppid), $(figures table fchdir)" "3000 0, 300 300"
    expect_equal "$(figures table execve), $(figures table exit_group)" "1 0, 0 0"
    awk -F, '/nanosleep/ { slept = $2 == 1 && $4 >= 30 && $5 >= 30000 && $6 == $5 } END { exit !slept }' table
    [ ! -s err ]
}

is_exact_on_one_cpu() {
    need_tracefs
    need taskset
    cpu=$(taskset -pc $$ | sed 's/.*[ ,-]//')
    expect_status 0 with_tracefs taskset -c "$cpu" "$PERFLET" syscalls -x, "$CALLS" 50000
    expect_equal "$(figures err getppid)" "150000 0"
    expect_no_match err dropped
}

says_how_many_events_were_dropped() {
    need_tracefs
    export KERNEL_MLOCK=$(($(getconf _NPROCESSORS_CONF) * 3 * $(getconf PAGESIZE)))
    # The workload stops the reader, so that the rings overflow.
    # shellcheck disable=SC2016
    expect_status 0 with_tracefs "$SCRIPTED" syscalls -x, \
        sh -c 'kill -STOP $PPID; "$0" 2000; kill -CONT $PPID' "$CALLS"
    read -r dropped _ <<END
$(figures err '<dropped>')
END
    seen=$(figures err getppid)
    expect_near $((dropped / 2 + ${seen% *})) 6700 200
}

threads_and_intervals_add_up_and_replay() {
    need_tracefs
    expect_status 0 with_tracefs "$PERFLET" syscalls record --per-thread -I 10 -x, "$CALLS" 1000
    grep , err >live
    expect_equal "$(figures live getppid)" "3000 0"
    grep ,helper- live >helper
    expect_equal "$(figures helper fchdir)" "100 100"
    expect_equal "$(grep ,getppid, live | cut -d, -f2 | sort -u | sed 's/-[0-9]*$//' | tr '\n' ' ')" \
        "calls calls helper "
    [ "$(cut -d, -f1 live | sort -u | wc -l)" -gt 1 ]
    "$HOST" stat report -x, >replay 2>&1
    cmp live replay
    "$HOST" stat report >columns 2>&1
    expect_match columns '^ +time thread +syscall +calls +errors +total-ms +mean-us +longest-us$'
    expect_match columns ' total +[0-9]+ '
}

attaches_to_a_process() {
    need_tracefs
    mkfifo to from
    "$CALLS" 500 wait <to >from &
    exec 3>to 4<from
    read -r _ <&4
    expect_status 0 with_tracefs "$PERFLET" syscalls -j -p $! -- sh -c 'echo >&3; cat <&4'
    expect_match err '^\{"syscall" : "getppid", "calls" : 1500, "errors" : 0, "total-ms" : '
}

works_on_linux_3_2_and_keeps_the_status() {
    need_tracefs
    export KERNEL_VERSION=302
    # shellcheck disable=SC2016
    expect_status 3 with_tracefs "$SCRIPTED" syscalls -x, sh -c '"$0" 100; exit 3' "$CALLS"
    expect_equal "$(figures err fchdir)" "30 30"
}

refuses_before_the_program_starts() {
    expect_status 2 "$PERFLET" syscalls -I 1 touch started
    expect_match err '-I 1: '
    put_pmu tracepoint type=2
    KERNEL_HIDE=/sys expect_status 1 "$SCRIPTED" syscalls touch started
    expect_match err 'mount -t tracefs'
    put_file files/sys/kernel/debug/tracing/events/header_page ''
    KERNEL_HIDE=/sys expect_status 1 "$SCRIPTED" syscalls record touch started
    expect_match err CONFIG_EVENT_TRACING
    [ ! -e started ] && [ ! -e perflet.data ]
}

a_recorded_table_has_the_true_counts() {
    need_tracefs
    with_tracefs "$PERFLET" syscalls record -o - "$CALLS" 1000 >capture 2>live
    expect_status 0 "$HOST" stat report -i - -x, <capture
    expect_equal "$(figures out getppid)" "3000 0"
    expect_equal "$(cat err)" ''
    expect_status 1 "$HOST" stat report -i capture --per-core
    expect_match err 'holds syscalls'
    expect_status 1 "$HOST" report -i capture
    expect_match err "use 'stat report'"
    head -c $(($(wc -c <capture) - 1)) capture >short
    expect_status 0 "$HOST" stat report -i short
    expect_match err 'cut short'
}

a_log_begun_late_gives_the_later_tables() {
    need_tracefs
    with_tracefs "$PERFLET" syscalls record --armor -o log -I 10 -x, \
        sh -c "for i in $(seq -s ' ' 40); do '$CALLS' 10; done" 2>live
    sed 1,12d log >late
    expect_status 0 "$HOST" stat report -i late -x,
    expect_match err 'damage cost'
    expect_match out ,getppid,
    tail -n "$(wc -l <out)" live | cmp - out
}

run_cases counts_and_times_a_workload is_exact_on_one_cpu says_how_many_events_were_dropped \
    threads_and_intervals_add_up_and_replay attaches_to_a_process \
    works_on_linux_3_2_and_keeps_the_status refuses_before_the_program_starts \
    a_recorded_table_has_the_true_counts a_log_begun_late_gives_the_later_tables
