# shellcheck shell=sh disable=SC2034,SC2016
# Chosen CPUs, and an ordinary user.
BOARDS=aarch64
CHECKS='a_program_that_starts_on_another_cpu_has_its_names an_ordinary_user_samples_user_space'

prepare() {
    add_program shares -O1 -g -fno-optimize-sibling-calls tests/workloads/shares.c
}

on_board() {
    perflet record -e cpu-clock -C 1 -o moved -- taskset 1 sh -c \
        'shares 600 & until grep -q shares /proc/$!/comm; do :; done; taskset -p 2 $!; wait'

    paranoid=$(cat /proc/sys/kernel/perf_event_paranoid)
    echo 2 >/proc/sys/kernel/perf_event_paranoid
    su nobody -c "ulimit -l 64; perflet record -e cpu-clock -g -o /tmp/user -- $BIN/shares 300" 2>user.err || :
    echo "$paranoid" >/proc/sys/kernel/perf_event_paranoid
    mv /tmp/user .
}

a_program_that_starts_on_another_cpu_has_its_names() {
    "$HOST" report -i "$OUT/moved" --sysroot "$SYSROOT" --sort cpu,comm,sym >table
    expect_match table ' 0*1 +shares +\[\.\] work_'
    expect_no_match table '% +0+ '
}

an_ordinary_user_samples_user_space() {
    expect_match "$OUT/user.err" 'user space only'
    "$HOST" report -i "$OUT/user" --sysroot "$SYSROOT" -g none >table
    expect_match table work_
    expect_no_match table '\[k\]'
}
