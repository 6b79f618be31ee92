# shellcheck shell=sh disable=SC2034
# An ordinary user with little lockable memory, and PID 1 with neither /proc nor /sys.
BOARDS='armv7 mipsel'
CHECKS='a_denied_user_is_told_the_sysctl an_ordinary_user_samples_user_space pid_1_needs_no_mounts'

prepare() {
    add_program shares -O1 -g tests/workloads/shares.c
}

on_board() {
    settings=/proc/sys/kernel/perf_event
    paranoid=$(cat ${settings}_paranoid)
    allowance=$(cat ${settings}_mlock_kb)
    echo 3 >${settings}_paranoid
    su nobody -c 'perflet record true; perflet check' >denied 2>&1 || :
    echo 2 >${settings}_paranoid
    echo 20 >${settings}_mlock_kb
    su nobody -c "ulimit -l 0; perflet record -e cpu-clock -o user.data $BIN/shares 400
        perflet stat -x, -e faults true; perflet syscalls true; perflet check" >user 2>&1 || :
    echo "$paranoid" >${settings}_paranoid
    echo "$allowance" >${settings}_mlock_kb

    bare='umount -l /proc /sys /dev; exec perflet "$@"'
    unshare -mpf sh -c "$bare" sh record -e cpu-clock -o bare.data "$BIN/shares" 400
    unshare -mpf sh -c "$bare" sh record -a -e cpu-clock -o bare-all.data "$BIN/shares" 400
    unshare -mpf sh -c "$bare" sh stat -a -x, -o bare.csv -e faults "$BIN/shares" 1
    unshare -mpf sh -c "$bare" sh check >bare-check || :
}

names_the_work() {
    "$HOST" report -i "$OUT/$1" --sysroot "$SYSROOT" --sort comm,sym >table
    expect_match table 'shares +\[\.\] work_'
}

a_denied_user_is_told_the_sysctl() {
    expect_match "$OUT/denied" '^perflet: .*perf_event_paranoid=2'
    expect_match "$OUT/denied" '^counting +no: .*perf_event_paranoid=2'
}

an_ordinary_user_samples_user_space() {
    names_the_work user.data
    expect_no_match table '\[k\]'
    expect_match "$OUT/user" 'user space only.*paranoid=1'
    expect_match "$OUT/user" '^[1-9][0-9]*,,faults:u,'
    expect_match "$OUT/user" '^perflet: .*may not trace'
    expect_match "$OUT/user" '^kernel symbols +no: .*kptr_restrict'
}

pid_1_needs_no_mounts() {
    names_the_work bare.data
    names_the_work bare-all.data
    expect_match "$OUT/bare.csv" '^[1-9][0-9]*,,faults,'
    expect_match "$OUT/bare-check" '^sampling +ok'
    expect_match "$OUT/bare-check" '^kernel symbols +no: .*mount -t proc'
    expect_match "$OUT/bare-check" '^tracepoints +no: .*mount -t sysfs'
}
