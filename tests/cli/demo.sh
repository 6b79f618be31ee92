#!/bin/sh
# make demo's script, where events open and where the scripted kernel denies them.
. tests/lib.sh
. tests/support/kernel.sh

# demo PERFLET
demo() {
    mkdir -p build/tests
    ln -s "$1" build/perflet
    ln -s "$HOST" build/perflet-host
    ln -s "$WORKLOADS" build/tests/workloads
    (cd "$ROOT" && sh tests/demo/run.sh "$OLDPWD/build") >out
    expect_near "$(awk '/\[\.\] work_sixty/ { print $1 + 0 }' out)" 60 5
    expect_match out 'big_caller'
}

profiles_the_workload() {
    need_events
    demo "$PERFLET"
    expect_no_match out 'EARLIER'
}

a_paranoid_kernel_gets_its_sysctl_and_an_earlier_report() {
    export KERNEL_PARANOID=3
    put_file files/proc/sys/kernel/perf_event_paranoid 3
    export KERNEL_FILES="$PWD/files"
    demo "$SCRIPTED"
    expect_match out 'sudo sysctl kernel.perf_event_paranoid=2$'
    expect_match out 'RECORDED EARLIER'
}

a_container_gets_its_option_and_an_earlier_report() {
    export KERNEL_ERRNO=EPERM
    demo "$SCRIPTED"
    expect_match out 'cap-add PERFMON'
    expect_match out 'RECORDED EARLIER'
}

run_cases profiles_the_workload a_paranoid_kernel_gets_its_sysctl_and_an_earlier_report \
    a_container_gets_its_option_and_an_earlier_report
