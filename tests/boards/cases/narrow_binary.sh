# shellcheck shell=sh disable=SC2034,SC2154
# A 32-bit perflet on a 64-bit kernel, with programs of both word sizes.
BOARDS='x86_64 aarch64'
CHECKS='stacks_are_whole syscalls_have_each_programs_names it_counts_and_checks'

prepare() {
    narrow=i386
    [ "$BOARD" = x86_64 ] || narrow=armv7
    add_file "${perflet%/*/*}/$narrow/perflet" "$BIN/perflet32"
    for workload in shares calls; do
        add_program ${workload}64 -O1 -g tests/workloads/$workload.c
        (BOARD=$narrow && add_program ${workload}32 -O1 -g tests/workloads/$workload.c)
    done
}

on_board() {
    perflet32 record -g -e cpu-clock sh -c 'shares32 400; shares64 400'
    perflet32 syscalls -x, -o calls.csv sh -c 'calls32 100; calls64 1000'
    perflet32 stat -a -x, -o stat.csv -e cpu-clock true
    perflet32 check >check.txt || :
}

stacks_are_whole() {
    "$HOST" export --format folded -i "$OUT/perflet.data" --sysroot "$SYSROOT" -o folded
    expect_match folded '^shares32;.*;main;one_round;(big_caller|recurse;recurse;recurse);work_'
    expect_match folded '^shares64;.*;main;one_round;(big_caller|recurse;recurse;recurse);work_'
}

syscalls_have_each_programs_names() {
    expect_match "$OUT/calls.csv" '^getppid,330[01],0,'
    expect_match "$OUT/calls.csv" '^fchdir,330,330,'
    expect_match "$OUT/calls.csv" '^execve,3,0,'
}

it_counts_and_checks() {
    expect_match "$OUT/stat.csv" '^[0-9.]+,msec,cpu-clock,'
    expect_match "$OUT/check.txt" '^stack copies +ok'
}
