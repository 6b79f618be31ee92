# shellcheck shell=sh disable=SC2034
# syscalls, check and list on each real kernel.
CHECKS='counts_are_exact system_wide_leaves_itself_out check_tells_the_truth arm_events_go_by_name'

prepare() {
    add_program calls -O1 tests/workloads/calls.c
}

on_board() {
    perflet syscalls record -x, calls 1000 2>live
    perflet syscalls -a --per-thread -x, -o all calls 100
    perflet check >check.txt || :
    perflet list hw raw pmu >list.txt || :
    perflet stat -x, -o named -e CPU_CYCLES,r11 true || :
}

counts_are_exact() {
    expect_match "$OUT/live" '^getppid,3000,0,'
    expect_match "$OUT/live" '^fchdir,300,300,'
    expect_match "$OUT/live" '^execve,1,0,'
    expect_equal "$(awk -F, '/^(clone|fork),/ { calls += $2 } END { print calls }' "$OUT/live")" 2
    expect_match "$OUT/live" '^(rt_)?sigreturn,1,'
    expect_no_match "$OUT/live" 'dropped|syscall_|^exit'
    "$HOST" stat report -x, -i "$OUT/perflet.data" >replay 2>&1
    cmp "$OUT/live" replay
}

system_wide_leaves_itself_out() {
    expect_match "$OUT/all" '^helper-[0-9]+,getppid,100,0,'
    expect_equal "$(grep -c '^calls-[0-9]*,fchdir,10,10,' "$OUT/all")" 2
    expect_no_match "$OUT/all" 'ppoll|ioctl|dropped'
}

check_tells_the_truth() {
    for part in counting sampling 'stack copies' 'kernel symbols' tracepoints; do
        expect_match "$OUT/check.txt" "^$part +ok"
    done
    case $BOARD in
    mipsel | s390x) expect_match "$OUT/check.txt" '^call chains +no: .*record -g' ;;
    *) expect_match "$OUT/check.txt" '^call chains +ok' ;;
    esac
    case $BOARD in
    a*) expect_match "$OUT/check.txt" '^hardware sampling +ok' ;;
    *) expect_match "$OUT/check.txt" '^hardware counting +no: .*pmu node' ;;
    esac
}

arm_events_go_by_name() {
    case $BOARD in
    a*)
        expect_match "$OUT/named" '^[1-9][0-9]*,,CPU_CYCLES,'
        expect_match "$OUT/list.txt" '^  cpu_cycles '
        expect_match "$OUT/list.txt" '^  armv[78]_.*/cpu_cycles/ '
        ;;
    *) expect_no_match "$OUT/list.txt" cycles ;;
    esac
    # Its PMU takes any number, but lists only those that it counts.
    [ "$BOARD" != aarch64 ] || expect_no_match "$OUT/list.txt" l1d_cache_refill
}
