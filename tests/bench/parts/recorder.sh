#!/bin/sh
# What the board pays for recording.
set -eu
. tests/bench/lib.sh
cd "$SCRATCH"

# cost WHAT BUDGET 'OPTIONS' PROGRAM ['OUR OWN OPTIONS']
cost() {
    workload="-- $PROGRAMS $4 9"
    versus "$RUNS" "$PERFLET record $3 ${5:-} $workload" "PERF record -z --sample-cpu $3 $workload"
    compared "$1: own CPU time" "$OWN_CPU" ms "$2"
    compared "the same: memory, less rings" "$OWN_MEMORY" MiB
    [ "$(ours "$OWN_MEMORY")" -le 1024 ] || echo "| the same: over 1 MiB | | | | **MISSED** |"
    awk '{ $7 = $7 * 1000 / $1; print }' measured >rates && mv rates measured
    compared "the same: wake-ups" "$WAKEUPS" "a second"
}

heading "The recorder, for about 10 s" "perf record -z"
cost "flat, user space, 4 kHz" 2 "-e cpu-clock:u -F 4000" interpreter
cost "frame pointers, user space, 4 kHz" 2 "-e cpu-clock:u -F 4000 --call-graph fp" jit
cost "stack copies, user space, 1 kHz" 2 "-e cpu-clock:u -F 1000 --call-graph dwarf" compiler
cost "stack copies, user space, 1 kHz, armoured to standard output" 2 \
    "-e cpu-clock:u -F 1000 --call-graph dwarf" untuned "--armor -o -"
cost "flat, with kernel symbols, the default rate, a build" 1 "-e cpu-clock -F 997" build
cost "frame pointers, with kernel symbols, 4 kHz, a build" 1 "-e cpu-clock -F 4000 --call-graph fp" build
cost "stack copies, with kernel symbols, 1 kHz, a build" 1 "-e cpu-clock -F 1000 --call-graph dwarf" build

versus 21 "$PERFLET record -e cpu-clock:u true" "PERF record -e cpu-clock:u true"
compared "\`record -e cpu-clock:u true\`: CPU time" "$ALL_CPU" ms 10

# counted instructions|syscalls|time SECONDS RECORDER...: prints what the recorder's own process took, attached
# to $subject for that long, and then its samples.
counted() {
    what=$1 seconds=$2
    shift 2
    set -- "$@" -e cpu-clock:u -o counted -p "$subject" -- sleep "$seconds"
    case $what in
    instructions)
        valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=tally.%p "$@" >/dev/null 2>&1 &
        wait $!
        awk '$1 == "summary:" { print $2 }' "tally.$!"
        ;;
    syscalls)
        strace -c -o tally "$@" >/dev/null 2>&1
        awk '$NF == "total" { print $4 }' tally
        ;;
    time) "$TOOLS/measure" 1 "$@" | awk '{ print $3 * 1e6 }' ;;
    esac
    samples_in counted
}

# steady WHAT SECONDS RECORDER...: for each sample or second that a run has beyond one of a second.
steady() {
    what=$1 long=$2
    shift 2
    { counted "$what" 1 "$@" && counted "$what" "$long" "$@"; } | xargs |
        awk -v what="$what" -v long="$long" '{ print ($3 - $1) / (what == "syscalls" ? long - 1 : $4 - $2) }'
}

# steady_row LABEL WHAT SECONDS UNIT OPTION...
steady_row() {
    label=$1 measured=$2 length=$3 unit=$4
    shift 4
    row "$label" "$(steady "$measured" "$length" "$PERFLET" record "$@")" \
        "$(steady "$measured" "$length" "$PERF" record -z --sample-cpu --no-bpf-event "$@")" "$unit"
}

heading "The recorder once it is running, attached to one process" "perf record -z"
/usr/bin/python3 -c 'import argparse, ast, inspect
while True: ast.unparse(ast.parse(inspect.getsource(argparse)))' &
subject=$!
trap 'kill $subject; rm -rf "$SCRATCH"' EXIT
for kind in "flat:-F 10000" "frame pointers:-F 10000 --call-graph fp" "stack copies:-F 1000 --call-graph dwarf"; do
    # shellcheck disable=SC2086
    set -- ${kind#*:}
    steady_row "${kind%:*}, $2 Hz: instructions in user space, a sample" instructions 4 "" "$@"
    steady_row "the same: CPU time, a sample" time 9 ns "$@"
    steady_row "the same: syscalls, a second" syscalls 4 "" "$@"
done
kill -STOP $subject
versus 1 "$PERFLET record -p $subject -- sleep 10" "PERF record -z -e cpu-clock -p $subject -- sleep 10"
compared "an idle process for 10 s, with start and end: wake-ups" "$WAKEUPS" times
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
