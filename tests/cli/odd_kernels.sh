#!/bin/sh
# stat and record on old and odd kernels, scripted by tests/kernel/.
. tests/lib.sh
. tests/support/kernel.sh

need_two_cpus() {
    need taskset
    { taskset -c 0 true && taskset -c 1 true; } || skip "needs CPUs 0 and 1"
}

# records OPTION...: the capture must be whole, and name the workload's busiest function.
records() {
    expect_status 0 "$SCRIPTED" record -F 4000 "$@" -- "$WORKLOADS/shares" 60
    "$HOST" info --json >info.json
    expect_match info.json '"complete": *true'
    expect_match info.json '"lost": *0'
    "$HOST" report --no-children -g none --sort comm,sym >table
    expect_near "$(awk '$2 == "shares" && /work_sixty/ { print $1 + 0; exit }' table)" 60 20
}

every_version_counts_and_samples() {
    need_kernel_events
    export KERNEL_PMU=working
    for version in 302 307 312 316 403 512; do
        export KERNEL_VERSION=$version
        expect_status 0 "$SCRIPTED" stat -x, -e '{faults,instructions}' "$WORKLOADS/faults" 1000
        expect_near "$(count_of err instructions)" 1100 100
        records -g
        expect_match table "event 'cycles'"
        if [ $version = 302 ]; then expect_match err 'frame pointers'; else expect_no_match err 'frame pointers'; fi
        "$HOST" export --format folded -o - >stacks
        expect_match stacks 'main;one_round;big_caller;work_sixty'
    done
}

several_events_are_told_apart_on_3_2() {
    need_kernel_events
    export KERNEL_VERSION=302
    expect_status 0 "$SCRIPTED" record -e cpu-clock,faults -c 1000 -- "$WORKLOADS/faults" 5500
    "$HOST" report -n --event faults --sort comm >table
    expect_near "$(awk '$3 == "faults" { print $2 }' table)" 5 1
}

a_missing_feature_costs_no_other() {
    need_kernel_events
    export KERNEL_NO_STACKS=1 KERNEL_LOG=log
    records -g
    expect_match err 'frame pointers.*copies no user stack'
    mmap2_and_clock=$((1 << 23 | 1 << 25))
    flags=$(awk '$4 ~ /^0x......./ { flags = $4 } END { print flags }' log)
    expect_equal $((flags & mmap2_and_clock)) $mmap2_and_clock
    expect_status 1 "$SCRIPTED" record --call-graph dwarf true
    expect_match err 'copies no user stack'
}

the_default_event_moves_to_cpu_clock() {
    need_kernel_events
    for case in 'none:no hardware counters' 'no-interrupt:cannot sample' 'silent:never interrupts'; do
        export KERNEL_PMU="${case%:*}"
        records
        expect_match err "cpu-clock.*${case#*:}"
        expect_match table "event 'cpu-clock'"
    done
}

one_silent_cpu_moves_it_too() {
    need_kernel_events
    need_two_cpus
    KERNEL_PMU=working KERNEL_SILENT=0 expect_status 0 taskset -c 1 "$SCRIPTED" record -- \
        taskset -c 0 "$WORKLOADS/shares" 400
    expect_match err 'cpu-clock.*never interrupts'
    "$HOST" report >table
    expect_match table work_sixty
}

a_chosen_event_that_cannot_sample_is_explained() {
    need_kernel_events
    KERNEL_PMU=no-interrupt expect_status 1 "$SCRIPTED" record -e cycles true
    expect_match err 'cannot open cycles: .*cannot sample'
    KERNEL_PMU=working expect_status 1 "$SCRIPTED" record -e cycles:pp true
    expect_match err 'drop :p'
    KERNEL_PMU=working expect_status 1 "$SCRIPTED" record -e '{cycles,instructions,r1}' true
    expect_match err 'cannot open r1: .*split it'
    KERNEL_PMU=silent expect_status 0 "$SCRIPTED" stat -x, -e cycles true
    [ "$(count_of err cycles)" -gt 0 ]
}

a_pmu_without_mode_filter() {
    need_kernel_events
    export KERNEL_PMU=no-exclude
    for version in 302 403 512; do
        export KERNEL_VERSION=$version
        expect_status 0 "$SCRIPTED" stat -x, -e cycles,cycles:u true
        [ "$(count_of err cycles)" -gt 0 ]
        expect_equal "$(count_of err cycles:u)" '<not supported>'
        expect_status 1 "$SCRIPTED" record -e cycles:u true
        expect_match err 'cannot tell user from kernel'
    done
    records
    expect_match table "event 'cycles'"
    export KERNEL_PARANOID=2
    records
    expect_match table "event 'cpu-clock:u'"
}

an_ordinary_user_gets_user_space() {
    need_kernel_events
    export KERNEL_PARANOID=2 KERNEL_PMU=working
    records
    expect_match err 'user space only'
    expect_no_match table '\[k\]'
    records -g
    records --call-graph fp -e cpu-clock:u
    expect_status 0 "$SCRIPTED" stat -x, -e faults "$WORKLOADS/faults" 1000
    expect_near "$(count_of err faults:u)" 1100 100
    for command in stat record; do
        expect_status 1 "$SCRIPTED" $command -e cycles:k true
        expect_match err 'paranoid=1'
        expect_status 1 "$SCRIPTED" $command -a true
        expect_match err 'paranoid=0'
    done
}

no_events_at_all() {
    for command in stat record; do
        KERNEL_ERRNO=ENOSYS KERNEL_HIDE=/proc/sys expect_status 1 "$SCRIPTED" $command touch started
        expect_match err CONFIG_PERF_EVENTS
        expect_equal "$(wc -l <err)" 1
    done
    [ ! -e started ] && [ ! -e perflet.data ]
}

the_rate_is_lowered_to_the_limit() {
    need_kernel_events
    export KERNEL_RATE=1500
    put_file files/proc/sys/kernel/perf_event_max_sample_rate 1500
    records
    expect_match err 'sampling at 1500 Hz'
    rm -r files
    KERNEL_HIDE=/proc/sys records
    expect_match err 'sampling at 1000 Hz'
}

a_small_allowance_of_locked_memory() {
    need_kernel_events
    KERNEL_MLOCK=$(($(getconf _NPROCESSORS_CONF) * 5 * $(getconf PAGESIZE))) records
    KERNEL_MLOCK=4096 expect_status 1 "$SCRIPTED" record true
    expect_match err perf_event_mlock_kb
}

big_pages_and_a_position_that_wraps() {
    need_kernel_events
    KERNEL_PAGE=65536 records -m 1
    KERNEL_PAGE=65536 KERNEL_POSITION=0xfffffe00 records -g
    KERNEL_POSITION=0xfffffff8 records -m 2
}

# shellcheck disable=SC3045
a_low_descriptor_limit() {
    need_events
    events=cs,cs,cs,cs,cs,cs,cs,cs,cs,cs,cs,cs,cs,cs,cs,cs
    for command in stat record; do
        expect_status 0 sh -c 'ulimit -Sn 14; exec "$@"' sh "$PERFLET" $command -e $events sh -c 'ulimit -n'
        expect_equal "$(cat out)" 14
        expect_status 1 sh -c 'ulimit -n 14; exec "$@"' sh "$PERFLET" $command -e $events true
        expect_match err 'ulimit -n'
    done
}

neither_sys_nor_proc() {
    need_kernel_events
    export KERNEL_HIDE=/sys:/proc KERNEL_PMU=working
    records
    expect_status 0 "$SCRIPTED" stat -x, -e instructions "$WORKLOADS/faults" 1000
    expect_near "$(count_of err instructions)" 1100 100
    expect_status 2 "$SCRIPTED" stat -e cpu/event=1/ true
    expect_match err 'mount -t sysfs'
}

big_little() {
    need_kernel_events
    need_two_cpus
    export KERNEL_PMU=big-little
    put_pmu armv8_cortex_a53 type=8 format/event=config:0-15 events/inst_retired=event=8
    put_pmu armv8_cortex_a72 type=9 format/event=config:0-15 events/inst_retired=event=8
    put_file files/sys/devices/system/cpu/online 0-1
    put_file files/sys/devices/system/cpu/present 0-1
    both="taskset -c 0 '$WORKLOADS/faults' 1000; taskset -c 1 '$WORKLOADS/faults' 3000"
    for version in 403 510 606; do
        export KERNEL_VERSION=$version
        [ $version = 403 ] || { put_pmu armv8_cortex_a53 cpus=0 && put_pmu armv8_cortex_a72 cpus=1; }
        expect_status 0 taskset -c 0,1 "$SCRIPTED" stat -x, -e faults,instructions,r8,L1-dcache-loads \
            -e inst_retired,branch-misses,armv8_cortex_a72/inst_retired/ sh -c "$both"
        for event in instructions r8 L1-dcache-loads inst_retired; do
            expect_near "$(count_of err $event)" "$(count_of err faults)" 40
        done
        expect_equal "$(count_of err branch-misses)" '<not supported>'
        expect_status 0 "$SCRIPTED" record -e instructions -c 100 -- sh -c "$both"
        "$HOST" report -n --sort cpu --comms faults >table
        expect_near "$(awk '$3 == "000" { print $2 }' table)" 11 2
        expect_near "$(awk '$3 == "001" { print $2 }' table)" 31 2
    done
}

run_cases every_version_counts_and_samples several_events_are_told_apart_on_3_2 \
    a_missing_feature_costs_no_other the_default_event_moves_to_cpu_clock \
    one_silent_cpu_moves_it_too a_chosen_event_that_cannot_sample_is_explained \
    a_pmu_without_mode_filter an_ordinary_user_gets_user_space no_events_at_all \
    the_rate_is_lowered_to_the_limit a_small_allowance_of_locked_memory \
    big_pages_and_a_position_that_wraps a_low_descriptor_limit neither_sys_nor_proc big_little
