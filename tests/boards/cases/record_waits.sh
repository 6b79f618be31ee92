# shellcheck shell=sh disable=SC2034
# Blocked and runnable time, and recording beside a real-time thread that never yields.
BOARDS=mipsel
CHECKS='blocked_time_is_within_five_percent preempted_time_is_runnable_not_blocked
    priority_keeps_the_recorder_running'

prepare() {
    add_program waits -O1 -g tests/workloads/waits.c
    add_program phases -O1 -g tests/workloads/phases.c
    add_program shares -O1 -g -fno-optimize-sibling-calls tests/workloads/shares.c
}

on_board() {
    perflet record --off-cpu -o waits.data -- waits >truth
    perflet record --off-cpu -o rivals -- taskset 1 sh -c 'shares 150 & shares 150; wait'

    allowed=$(cat /proc/sys/kernel/sched_rt_runtime_us)
    echo -1 >/proc/sys/kernel/sched_rt_runtime_us
    taskset 1 perflet record --call-graph dwarf,512 -m 2 -o starved -- phases realtime
    taskset 1 perflet record --call-graph dwarf,512 -m 2 -r 20 -o ahead -- phases realtime
    echo "$allowed" >/proc/sys/kernel/sched_rt_runtime_us
}

blocked_time_is_within_five_percent() {
    fold "$OUT/waits.data" --sysroot "$SYSROOT" --event runnable
    mv folded runnable
    fold "$OUT/waits.data" --sysroot "$SYSROOT" --event off-cpu
    expect_at_least "$(weight ';main;nap;')" 228000000
    cat runnable >>folded
    while read -r function nanoseconds; do
        expect_near "$(weight ";main;$function;")" "$nanoseconds" $((nanoseconds / 20))
    done <"$OUT/truth"
}

preempted_time_is_runnable_not_blocked() {
    fold "$OUT/rivals" --sysroot "$SYSROOT" --event runnable
    expect_at_least "$(weight '^shares;.*work_')" 100000000
    fold "$OUT/rivals" --sysroot "$SYSROOT" --event off-cpu
    expect_equal "$(weight ';work_')" 0
}

priority_keeps_the_recorder_running() {
    expect_at_least "$(fact "$OUT/starved" lost)" 1
    expect_equal "$(fact "$OUT/ahead" lost)" 0
}
