#!/bin/sh
# Every command prints the same with each cache and quick path turned off.
. tests/lib.sh

KEPT=$ROOT/tests/captures/v1/armv7
SHORTCUTS=$(grep -rho 'shortcut_allowed("[a-z_]*")' "$ROOT/platform/host" | cut -d'"' -f2 | sort -u)

# all_outputs CAPTURE [OPTION...]
all_outputs() {
    "$HOST" info -i "$1"
    "$HOST" diff "$1" "$@"
    for command in report "report --hierarchy" "report --sort sym,srcline,tid" "report --stats" "report -g none --sort pid,dso" script "export --format folded -o -"; do
        # shellcheck disable=SC2086
        "$HOST" $command -i "$@"
    done
}

expect_same_outputs() {
    all_outputs "$@" >with 2>&1
    expect_match with '^samples +[1-9]'
    for shortcut in $SHORTCUTS "$SHORTCUTS"; do
        (export PERFLET_WITHOUT="$shortcut" && all_outputs "$@") >without 2>&1
        cmp with without || fail "without $shortcut"
    done
}

many_threads_and_mappings() {
    "$TOOLS/write_large" large 30000 200 30 500
    expect_same_outputs large
}

damaged_in_the_middle() {
    "$TOOLS/write_large" large 30000 200 30 500
    printf damage | dd of=large bs=1 seek=$(($(wc -c <large) / 2)) conv=notrunc 2>/dev/null
    expect_same_outputs large
    expect_match with 'is incomplete'
}

as_perf_data() {
    "$TOOLS/write_large" large 10000 200 30 500
    "$HOST" export --format perf -i large -o perf.data
    expect_same_outputs perf.data
}

stack_copies_through_exec() {
    need_events
    "$PERFLET" record -F 4000 --call-graph dwarf -- sh -c "'$WORKLOADS/shares' 100; exec '$WORKLOADS/shares' 100"
    expect_same_outputs perflet.data
}

stack_copies_by_code_analysis() {
    expect_same_outputs "$KEPT/stack_copies.perflet" --sysroot "$KEPT"
}

kernel_names_from_a_file() {
    awk 'BEGIN { for (i = 0; i < 3000; i++) printf "c%07x %s name%d\n", 48 * i, i % 7 ? "T" : "d", i }' >kallsyms
    awk 'BEGIN { print "kernel c0000000 0 0 - "; for (i = 0; i < 9000; i++) printf "inside c%07x\n", 17 * i }' |
        "$TOOLS/place_samples" capture
    expect_same_outputs capture --kallsyms kallsyms
    expect_match with name2999
}

off_cpu() {
    expect_same_outputs "$KEPT/off_cpu.perflet" --sysroot "$KEPT"
}

run_cases many_threads_and_mappings damaged_in_the_middle as_perf_data stack_copies_through_exec \
    stack_copies_by_code_analysis kernel_names_from_a_file off_cpu
