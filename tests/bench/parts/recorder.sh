#!/bin/sh
# What the board pays for recording.
set -eu
. tests/bench/lib.sh
cd "$SCRATCH"

# cost WHAT BUDGET 'OPTIONS' PROGRAM ['OUR OWN OPTIONS']
cost() {
    workload="-- $PROGRAMS $4 6"
    versus "$RUNS" "$PERFLET record $3 ${5:-} $workload" "PERF record -z --sample-cpu $3 $workload"
    compared "$1: own CPU time" "$OWN_CPU" ms "$2"
    compared "the same: memory, less rings" "$OWN_MEMORY" MiB
    [ "$(ours "$OWN_MEMORY")" -le 1024 ] || echo "| the same: over 1 MiB | | | | **MISSED** |"
    awk '{ print $7 * 1000 / $1 }' measured >rates && mv rates measured
    compared "the same: wake-ups" 1 "a second" | sed 's/ ±[0-9]*%//'
}

heading "The recorder, for about 6 s" "perf record -z"
cost "flat, user space, 4 kHz" 2 "-e cpu-clock:u -F 4000" interpreter
cost "frame pointers, user space, 4 kHz" 2 "-e cpu-clock:u -F 4000 --call-graph fp" jit
cost "stack copies, user space, 1 kHz" 2 "-e cpu-clock:u -F 1000 --call-graph dwarf" compiler
cost "stack copies, user space, 1 kHz, armoured to standard output" 2 \
    "-e cpu-clock:u -F 1000 --call-graph dwarf" untuned "--armor -o -"
cost "frame pointers, with kernel symbols, a build" 1 "-e cpu-clock -F 4000 --call-graph fp" build
cost "stack copies, with kernel symbols, a build" 1 "-e cpu-clock -F 1000 --call-graph dwarf" build

versus 21 "$PERFLET record -e cpu-clock:u true" "PERF record -e cpu-clock:u true"
compared "\`record -e cpu-clock:u true\`: CPU time" "$ALL_CPU" ms 10

# These print what the recorder's own process did, attached to $subject for SECONDS, and its samples.
# counted_by instructions|syscalls SECONDS RECORDER...
counted_by() {
    what=$1 seconds=$2
    shift 2
    set -- "$@" -e cpu-clock:u -o counted -p "$subject" -- sleep "$seconds"
    if [ "$what" = instructions ]; then
        valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=tally.%p "$@" >/dev/null 2>&1 &
        wait $!
        awk '$1 == "summary:" { print $2 }' "tally.$!"
    else
        strace -c -o tally "$@" >/dev/null 2>&1
        awk '$NF == "total" { print $4 }' tally
    fi
    samples_in counted
}

# steady instructions|syscalls RECORDER...: for a sample or a second, between a run of 2 s and one of 8 s.
steady() {
    what=$1
    shift
    { counted_by "$what" 2 "$@" && counted_by "$what" 8 "$@"; } | xargs |
        awk -v what="$what" '{ print ($3 - $1) / (what == "syscalls" ? 6 : $4 - $2) }'
}

# steady_row WHAT instructions|syscalls UNIT OPTION...
steady_row() {
    label=$1 what=$2 unit=$3
    shift 3
    row "$label: $what" "$(steady "$what" "$PERFLET" record "$@")" \
        "$(steady "$what" "$PERF" record -z --sample-cpu --no-bpf-event "$@")" "$unit"
}

heading "The recorder once it is running, attached to one process" "perf record -z"
/usr/bin/python3 -c 'import argparse, ast, inspect
while True: ast.unparse(ast.parse(inspect.getsource(argparse)))' &
subject=$!
trap 'kill $subject; rm -rf "$SCRATCH"' EXIT
steady_row "flat, 4 kHz" instructions "a sample" -F 4000
steady_row "frame pointers, 4 kHz" instructions "a sample" -F 4000 --call-graph fp
steady_row "stack copies, 250 Hz" instructions "a sample" -F 250 --call-graph dwarf
steady_row "flat, 4 kHz" syscalls "a second" -F 4000
steady_row "stack copies, 1 kHz" syscalls "a second" -F 1000 --call-graph dwarf
kill -STOP $subject
versus 1 "$PERFLET record -p $subject -- sleep 20" "PERF record -z -e cpu-clock -p $subject -- sleep 20"
compared "an idle process for 20 s, with start and end: wake-ups" "$WAKEUPS" times
kill -CONT $subject
kill $subject
trap 'rm -rf "$SCRATCH"' EXIT

heading "A job's cost with a recorder, against 100% alone" "perf record -z"
for callers in "" " --call-graph dwarf"; do
    work="$PROGRAMS database 0"
    # shellcheck disable=SC2086
    "$TOOLS/measure" 9 $work :: "$PERFLET" record -e cpu-clock -F 997 $callers $work :: \
        "$PERF" record -z -e cpu-clock -F 997 $callers $work >all
    awk 'NR == 1 { alone = $2; next } { print 0, 100 * $2 / alone, 100 * ($2 - $3) / alone }' all >measured
    compared "997 Hz$callers: the job's own CPU time" 3 "%"
    compared "the same, with the recorder's" 2 "%"
done
