# shellcheck shell=sh disable=SC2034
# record and syscalls with CPUs that are offline at the start, and come or come back later.
BOARDS=x86_64
CHECKS='a_workload_is_followed_to_a_new_cpu whole_cpus_are_reopened'

prepare() {
    add_program calls -O1 tests/workloads/calls.c
}

on_board() {
    cpus=/sys/devices/system/cpu
    echo 0 >$cpus/cpu1/online
    echo 0 >$cpus/cpu2/online
    # Each recorder is the workload of the one before, so that one run of the steps serves all.
    perflet record -a -o all.data -- perflet syscalls -a -x, -o all.csv -- \
        perflet record -o task.data -- perflet syscalls -x, -o task.csv -- sh -c "
        echo 1 >$cpus/cpu2/online; echo 0 >$cpus/cpu3/online; echo 1 >$cpus/cpu3/online; sleep 2.3
        for cpu in 2 3; do taskset -c \$cpu calls 500; done"
    echo 1 >$cpus/cpu1/online
}

has_both_cpus() {
    "$HOST" report -i "$OUT/$1.data" --sysroot "$SYSROOT" --sort cpu,comm >table
    expect_match table '002 +calls'
    expect_match table '003 +calls'
    expect_match "$OUT/$1.csv" '^fchdir,300,300,'
}

a_workload_is_followed_to_a_new_cpu() {
    has_both_cpus task
}

whole_cpus_are_reopened() {
    has_both_cpus all
}
