# shellcheck shell=sh disable=SC2034
# Counting a program and the whole board, and replaying that on the host.
CHECKS='counts_are_the_known_ones replays_are_the_live_output every_cpu_and_thread_has_a_row
    cgroups_count_their_own cycles_come_from_the_pmu'

prepare() {
    add_program faults -O2 tests/workloads/faults.c
}

on_board() {
    perflet stat record -o program.data -e page-faults,cycles,task-clock faults 2000 2>program.txt
    perflet stat record -o repeats.data -r 3 -x, -e page-faults faults 500 2>repeats.txt
    perflet stat record -o cpus.data -a -A -x, -e page-faults,cpu-clock taskset 1 faults 2000 2>cpus.txt
    perflet stat record -o intervals.data -a -j -I 50 --interval-count 2 2>intervals.txt
    perflet stat record -o threads.data -a --per-thread -x, -e task-clock true 2>threads.txt
    nproc >cpu_count

    mkdir /tmp/cgroups
    mount -t cgroup2 none /tmp/cgroups
    echo +pids >/tmp/cgroups/cgroup.subtree_control
    mkdir /tmp/cgroups/busy /tmp/cgroups/idle
    perflet stat record -o cgroups.data -a -x, -e page-faults,page-faults,page-faults -G busy,idle, \
        sh -c 'faults 2000; echo $$ >/tmp/cgroups/busy/cgroup.procs; exec faults 1000' 2>cgroups.txt
    perflet stat -a -e page-faults -G absent true 2>absent.log || true
    rmdir /tmp/cgroups/busy /tmp/cgroups/idle
    umount /tmp/cgroups
}

counts_are_the_known_ones() {
    expect_near "$(awk '/page-faults/ { print $1 }' "$OUT/program.txt")" 2030 30
    expect_near "$(cut -d, -f1 "$OUT/repeats.txt")" 530 30
}

replays_are_the_live_output() {
    for name in program repeats cpus intervals threads cgroups; do
        "$HOST" stat report -i "$OUT/$name.data" | diff "$OUT/$name.txt" -
    done
}

every_cpu_and_thread_has_a_row() {
    expect_equal "$(grep -c ',cpu-clock,' "$OUT/cpus.txt")" "$(cat "$OUT/cpu_count")"
    expect_near "$(awk -F, '/^CPU0,.*page-faults/ { print $2 }' "$OUT/cpus.txt")" 2150 150
    expect_match "$OUT/threads.txt" '^perflet-[0-9]+,[0-9.]+,msec,task-clock,'
    expect_no_match "$OUT/threads.txt" 'not counted'
}

cgroups_count_their_own() {
    expect_near "$(awk -F, '$4 == "busy" { print $1 }' "$OUT/cgroups.txt")" 1050 50
    expect_match "$OUT/cgroups.txt" '^(<not counted>|0),,page-faults,idle,'
    expect_near "$(awk -F, '$4 == "" { print $1 }' "$OUT/cgroups.txt")" 3200 200
    expect_match "$OUT/absent.log" 'absent: there is no such cgroup under /tmp/cgroups'
}

# An emulated PMU counts a cycle a nanosecond.
cycles_come_from_the_pmu() {
    case $BOARD in
    aarch64 | armv7) expect_near "$(awk '$5 == "GHz" { print $4 }' "$OUT/program.txt")" 1 0.25 ;;
    *) expect_match "$OUT/program.txt" '<not supported> +cycles' ;;
    esac
}
