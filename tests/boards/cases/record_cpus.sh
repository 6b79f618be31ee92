# shellcheck shell=sh disable=SC2034
# CPUs that come and go, -C, and an ordinary user.
BOARDS=aarch64
CHECKS='a_cpu_that_returns_is_sampled_again a_program_is_followed_to_a_cpu_that_was_offline
    a_program_that_starts_on_another_cpu_has_its_names an_ordinary_user_samples_user_space'

prepare() {
    add_program shares -O1 -g -fno-optimize-sibling-calls tests/workloads/shares.c
}

on_board() {
    online=/sys/devices/system/cpu/cpu1/online
    perflet record -e cpu-clock -a -o returns -- \
        sh -c "echo 0 >$online; echo 1 >$online; sleep 2.2; taskset 2 shares 100"
    echo 0 >$online
    perflet record -o followed -- sh -c "echo 1 >$online; taskset 2 shares 100"
    perflet record -e cpu-clock -C 1 -o moved -- taskset 1 sh -c 'shares 300 & sleep 0.1; taskset -p 2 $!; wait'

    paranoid=$(cat /proc/sys/kernel/perf_event_paranoid)
    echo 2 >/proc/sys/kernel/perf_event_paranoid
    su nobody -c "ulimit -l 64; perflet record -e cpu-clock -g -o /tmp/user -- $BIN/shares 100" 2>user.err || :
    echo "$paranoid" >/proc/sys/kernel/perf_event_paranoid
    mv /tmp/user .
}

expect_work_on_cpu_1() {
    "$HOST" report -i "$OUT/$1" --sysroot "$SYSROOT" --sort cpu,comm,sym >table
    expect_match table ' 0*1 +shares +\[\.\] work_sixty'
}

a_cpu_that_returns_is_sampled_again() {
    expect_work_on_cpu_1 returns
}

a_program_is_followed_to_a_cpu_that_was_offline() {
    expect_work_on_cpu_1 followed
}

a_program_that_starts_on_another_cpu_has_its_names() {
    expect_work_on_cpu_1 moved
    expect_no_match table '% +0+ '
}

an_ordinary_user_samples_user_space() {
    expect_match "$OUT/user.err" 'user space only'
    "$HOST" report -i "$OUT/user" --sysroot "$SYSROOT" -g none >table
    expect_match table work_sixty
    expect_no_match table '\[k\]'
}
