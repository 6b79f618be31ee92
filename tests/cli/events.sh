#!/bin/sh
# Naming events, `list` and `check`.
. tests/lib.sh
. tests/support/kernel.sh

put_pmus() {
    export KERNEL_PMU=working KERNEL_LOG=log
    put_pmu cpu type=4 format/event=config:0-7,32-35 format/edge=config:18 format/far=config1:4-11 \
        events/loads=event=0xcd,far=3
    put_pmu ddr type=20 cpumask=0 format/event=config:0-7 events/bytes=event=1
    put_pmu meter type=21 format/event=config:0-7 events/heat=event=2 \
        events/heat.scale=2.5e-1 events/heat.unit=Joules
}

a_mistyped_name_gets_the_nearest_before_the_program_starts() {
    expect_status 2 "$PERFLET" stat -e cs,instrucions:u touch started
    expect_match err "unknown event 'instrucions'; did you mean 'instructions'"
    expect_status 2 "$PERFLET" record -e '{cs,faults' touch started
    expect_match err "expected ',' or '}' at the end"
    expect_status 2 "$PERFLET" stat -e qqqqqqqqqq touch started
    expect_match err "see 'perflet list'"
    [ ! -e started ]
}

pmu_terms_and_names_become_configs() {
    need_kernel_events
    put_pmus
    expect_status 0 "$SCRIPTED" stat -x, -e cpu/event=0x1c4,edge,name=mine/u,cpu/loads,far=5/,loads \
        -e cpu/config=7/,cpu/instructions/ true
    expect_equal "$(cut -d' ' -f1-3 log | tr '\n' /)" \
        "4 0x1000400c4 0/4 0xcd 0x50/4 0xcd 0x30/4 0x7 0/0 0x1 0/"
    [ "$(count_of err mine)" -gt 0 ]
}

bad_pmu_terms_are_named() {
    put_pmus
    expect_status 2 "$SCRIPTED" stat -e cpu/event=0x1000/ true
    expect_match err "'0x1000' does not fit the term 'event'"
    expect_status 2 "$SCRIPTED" stat -e cpu/laods/ true
    expect_match err "cpu has no event or term 'laods'; did you mean 'cpu/loads/'"
    expect_status 2 "$SCRIPTED" stat -e metre/heat/ true
    expect_match err "no PMU 'metre'.*did you mean 'meter/heat/'"
}

scale_and_unit_reach_the_table_and_the_capture() {
    need_kernel_events
    put_pmus
    expect_status 0 "$SCRIPTED" stat record -x, -e meter/heat/,faults true
    mv err live
    expect_match live ',Joules,meter/heat/'
    expect_near "$(count_of live meter/heat/)" "$(count_of live faults | awk '{ print $1 / 4 }')" 0.01
    "$HOST" stat report -x, >replay 2>&1
    expect_equal "$(grep Joules replay)" "$(grep Joules live)"
}

a_whole_chip_pmu_does_not_count_a_task() {
    need_kernel_events
    put_pmus
    expect_status 1 "$SCRIPTED" stat -e cs,ddr/bytes/ true
    expect_match err 'ddr/bytes/.*add -a'
}

tracepoints_count_and_expand() {
    need_tracefs
    expect_status 0 with_tracefs "$PERFLET" stat -x, -e 'sched:sched_process_fo*' sh -c '(:); (:); :'
    expect_equal "$(count_of err sched:sched_process_fork)" 2
    expect_status 2 with_tracefs "$PERFLET" stat -e sched:sched_swich true
    expect_match err "did you mean 'sched:sched_switch'"
    expect_status 0 with_tracefs "$PERFLET" list tracepoint
    expect_match out '^  raw_syscalls:sys_exit +\[Tracepoint event\]'
    expect_no_match out 'Software'
}

list_shows_only_what_opens() {
    need_kernel_events
    put_pmus
    expect_status 0 "$SCRIPTED" list hw cache 'me*/'
    expect_equal "$(awk '{ printf "%s ", $1 }' out)" "cycles instructions L1-dcache-loads meter/heat/ "
    expect_status 1 env KERNEL_PMU=none "$SCRIPTED" list hw
    expect_match err CONFIG_HW_PERF_EVENTS
    expect_status 1 "$SCRIPTED" list nothing-like-it
    expect_match err 'no event matches'
    put_file files/proc/sys/kernel/perf_event_paranoid 3
    expect_status 1 env KERNEL_PARANOID=3 "$SCRIPTED" list
    expect_match err 'perf_event_paranoid=2'
}

check_passes_a_whole_board() {
    need_tracefs
    put_file files/proc/kallsyms 'c0008000 T _text'
    expect_status 0 with_tracefs env KERNEL_PMU=working "$SCRIPTED" check
    for part in counting sampling 'call chains' 'stack copies' 'kernel symbols' tracepoints; do
        expect_match out "^$part +ok"
    done
}

# finds 'SETTINGS' REGEX
finds() {
    settings=$1
    # shellcheck disable=SC2086
    expect_status 1 env $settings "$SCRIPTED" check
    expect_match out "$2"
}

check_gives_cause_and_remedy() {
    need_kernel_events
    finds 'KERNEL_ERRNO=ENOSYS KERNEL_HIDE=/proc/sys' '^counting +no: .*CONFIG_PERF_EVENTS'
    finds KERNEL_ERRNO=ENOSYS '^counting +no: .*seccomp'
    finds KERNEL_ERRNO=EPERM '^counting +no: .*seccomp'
    finds KERNEL_PARANOID=2 "^the kernel's side +no: .*paranoid=1"
    expect_match out '^whole CPUs +no: .*paranoid=0'
    expect_match out '^sampling +ok'
    finds KERNEL_PMU=none '^hardware counting +no: .*device tree'
    finds KERNEL_PMU=no-interrupt '^hardware sampling +no: .*cannot sample.*interrupts'
    finds KERNEL_PMU=silent '^hardware sampling +no: .*never interrupts'
    finds 'KERNEL_PMU=working KERNEL_SILENT=0' '^hardware sampling +no: CPU 0: .*interrupt-affinity'
    finds 'KERNEL_PMU=no-exclude KERNEL_PARANOID=2' '^hardware counting +no: .*user from kernel'
    finds KERNEL_VERSION=302 '^stack copies +no: .*Linux 3.7'
    finds KERNEL_MLOCK=4096 '^sampling +no: .*perf_event_mlock_kb'
    finds KERNEL_HIDE=/proc/kallsyms '^kernel symbols +no: .*CONFIG_KALLSYMS'
    finds KERNEL_HIDE=/proc '^kernel symbols +no: .*mount -t proc'
    finds KERNEL_HIDE=/sys '^tracepoints +no: .*mount -t sysfs'
    put_pmu tracepoint type=2
    finds KERNEL_HIDE=/sys/kernel '^tracepoints +no: .*mount -t tracefs'
    rm -r files
    put_file files/sys/devices/system/cpu/possible 0
    put_file files/proc/kallsyms '0000000000000000 T _text'
    put_file files/proc/sys/kernel/perf_event_paranoid 4
    finds 'KERNEL_HIDE=/sys KERNEL_PARANOID=4' '^counting +no: .*paranoid=2'
    expect_match out '^tracepoints +no: .*CONFIG_EVENT_TRACING'
    expect_match out '^kernel symbols +no: .*kptr_restrict'
}

run_cases a_mistyped_name_gets_the_nearest_before_the_program_starts \
    pmu_terms_and_names_become_configs bad_pmu_terms_are_named \
    scale_and_unit_reach_the_table_and_the_capture a_whole_chip_pmu_does_not_count_a_task \
    tracepoints_count_and_expand list_shows_only_what_opens check_passes_a_whole_board \
    check_gives_cause_and_remedy
