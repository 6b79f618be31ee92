#!/bin/sh
# An event that names one kind of core, on the scripted big.LITTLE kernel.
. tests/lib.sh
. tests/support/kernel.sh

one_clusters_count_is_not_scaled_to_the_whole_run() {
    need_kernel_events
    need taskset
    taskset -c 0 taskset -c 1 true || skip "needs CPUs 0 and 1"
    export KERNEL_PMU=big-little
    put_pmu little type=8 cpus=0 format/event=config:0-15
    put_pmu big type=9 cpus=1 format/event=config:0-15
    expect_status 0 taskset -c 0 "$SCRIPTED" stat record -x, -e big/event=8/ \
        sh -c "'$WORKLOADS/faults' 9000; taskset -c 1 '$WORKLOADS/faults' 1000"
    expect_match err '^1[01][0-9]{2},,big/event=8/,[0-9]+,[0-9]{1,2}\.[0-9]{2},'
    "$HOST" stat report | diff err -
}

run_cases one_clusters_count_is_not_scaled_to_the_whole_run
