# shellcheck shell=sh disable=SC2034
# Two sockets of two cores, with CPUs that go offline and come back.
BOARDS=x86_64
CHECKS='sockets_and_cores_have_their_counts the_host_regroups_with_the_boards_topology
    returning_cpus_are_counted_again offline_cpus_leave_their_row'

prepare() {
    add_program faults -O2 tests/workloads/faults.c
}

on_board() {
    work='taskset 2 faults 2000; taskset 4 faults 4000'
    perflet stat record -o sockets.data -a --per-socket -e page-faults sh -c "$work" 2>sockets.txt
    perflet stat -C 1,2 --per-core -e page-faults sh -c "$work" 2>cores.txt

    cpus=/sys/devices/system/cpu
    echo 0 >$cpus/cpu3/online
    perflet stat -a -A -x, -e page-faults true 2>without.txt
    perflet stat record -o returning.data -a --per-core -x, -e page-faults taskset 1 sh -c "
        taskset 2 faults 1000
        echo 0 >$cpus/cpu1/online; echo 1 >$cpus/cpu1/online; echo 1 >$cpus/cpu3/online; sleep 0.5
        taskset 2 faults 2000; taskset 8 faults 5000" 2>returning.txt
    perflet stat record -o offline.data -a --per-socket -I 100 -x, -e cpu-clock sh -c \
        "sleep 0.2; echo 0 >$cpus/cpu1/online; sleep 0.5" 2>offline.txt
    echo 1 >$cpus/cpu1/online
}

# count_of FILE LABEL: the third column or field of that row.
count_of() {
    awk -F '[, ]+' -v label="$2" '$1 == label { print $3 }' "$1"
}

sockets_and_cores_have_their_counts() {
    expect_match "$OUT/sockets.txt" '^S0 {8}2 {15}2[0-9]{3} {6}page-faults'
    expect_match "$OUT/sockets.txt" '^S1 {8}2 {15}4[0-9]{3} {6}page-faults'
    expect_match "$OUT/cores.txt" "stats for 'CPU\(s\) 1,2':"
    expect_equal "$(awk '/page-faults/ { print $1, $2, int($3 / 1000) }' "$OUT/cores.txt" | xargs)" \
        'S0-D0-C1 1 2 S1-D1-C0 1 4'
}

the_host_regroups_with_the_boards_topology() {
    "$HOST" stat report -i "$OUT/sockets.data" | diff "$OUT/sockets.txt" -
    for grouping in per-core per-die per-cluster no-aggr global; do
        "$HOST" stat report -i "$OUT/sockets.data" -x, --$grouping >$grouping
    done
    sum=$(($(count_of "$OUT/sockets.txt" S0) + $(count_of "$OUT/sockets.txt" S1)))
    expect_equal "$(cut -d, -f1 global)" $sum
    expect_equal "$(awk -F, '{ sum += $3 } END { print NR, sum }' per-cluster)" "2 $sum"
    expect_equal "$(count_of per-die S1-D1)" "$(count_of "$OUT/sockets.txt" S1)"
    expect_equal "$(cut -d, -f1 per-core | xargs)" 'S0-D0-C0 S0-D0-C1 S1-D1-C0 S1-D1-C1'
    expect_equal "$(cut -d, -f3 per-core)" "$(cut -d, -f2 no-aggr)"
}

returning_cpus_are_counted_again() {
    expect_equal "$(cut -d, -f1 "$OUT/without.txt" | xargs)" 'CPU0 CPU1 CPU2'
    expect_near "$(count_of "$OUT/returning.txt" S0-D0-C1)" 3100 100
    expect_near "$(count_of "$OUT/returning.txt" S1-D1-C1)" 5100 100
    "$HOST" stat report -i "$OUT/returning.data" | diff "$OUT/returning.txt" -
}

offline_cpus_leave_their_row() {
    expect_equal "$(awk -F, '$2 == "S0" { print $3 }' "$OUT/offline.txt" | uniq | xargs)" '2 1'
    expect_equal "$(awk -F, '$2 == "S1" { print $3 }' "$OUT/offline.txt" | uniq)" 2
    "$HOST" stat report -i "$OUT/offline.data" -A | grep CPU1 | tail -n 1 >last
    expect_match last '<not counted>'
}
