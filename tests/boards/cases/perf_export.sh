# shellcheck shell=sh disable=SC2034
# A foreign board's captures, exported and read by this machine's perf.
BOARDS='x86_64 armv7 s390x'
CHECKS='perf_names_the_same_stacks perf_shows_the_same_fields perf_sums_the_same_counts'

prepare() {
    add_program shares -O1 -g -fno-omit-frame-pointer -fno-optimize-sibling-calls tests/workloads/shares.c
}

on_board() {
    perflet record -g -e cpu-clock -o samples -- shares 1000
    perflet record -e sched:sched_switch -o switches -- sleep 0.05
    perflet stat record -a -e context-switches,page-faults -o counts -- sleep 0.05
}

perf_names_the_same_stacks() {
    need perf
    "$HOST" export --format perf --sysroot "$SYSROOT" -i "$OUT/samples" -o file
    "$HOST" script --sysroot "$SYSROOT" -i "$OUT/samples" -c shares -F comm,tid,ip,sym |
        awk '!/cut short/ { print $2 }' >ours
    expect_match ours '^big_caller$'
    HOME=. perf script --symfs "$SYSROOT" --kallsyms file.kallsyms -i file -c shares -F comm,tid,ip,sym |
        awk '{ print $2 }' >theirs
    for function in work_sixty work_thirty big_caller main; do
        expect_equal "$(grep -cx $function theirs)" "$(grep -cx $function ours)"
    done
}

perf_shows_the_same_fields() {
    need perf
    "$HOST" export --format perf -i "$OUT/switches" -o file
    "$HOST" script -i "$OUT/switches" >ours
    expect_match ours 'prev_comm=sleep prev_pid=[0-9]+ prev_prio=120 prev_state=S'
    HOME=. perf script -i file | diff ours -
}

perf_sums_the_same_counts() {
    need perf
    "$HOST" export --format perf -i "$OUT/counts" -o file
    "$HOST" stat report --per-socket -x, -i "$OUT/counts" | cut -d, -f1-5 >ours
    expect_match ours ',page-faults$'
    perf stat -x, report --per-socket -i file 2>&1 | cut -d, -f1-5 | diff ours -
}
