#!/bin/sh
# What the board pays for recording.
set -eu
. tests/bench/lib.sh
cd "$SCRATCH"

# cost WHAT BUDGET 'OPTIONS' [PROGRAM]
cost() {
    workload="-- $PROGRAMS ${4:-interpreter} 6"
    versus "$RUNS" "$PERFLET record $3 $workload" "PERF record -z --sample-cpu $3 $workload"
    compared "$1: own CPU time" "$OWN_CPU" ms "$2"
    compared "$1: memory, less rings" "$OWN_MEMORY" MiB
    compared "$1: wake-ups" "$WAKEUPS" times
    [ "$(ours "$OWN_MEMORY")" -le 1024 ] || echo "| $1: over 1 MiB | | | | **MISSED** |"
}

# syscalls_of COMMAND...: those of its first process alone.
syscalls_of() {
    strace -c -o calls "$@" >/dev/null 2>&1
    awk '$NF == "total" { print $4 }' calls
}

heading "The recorder, for about 6 s" "perf record -z"
cost "flat, user space, 4 kHz" 2 "-e cpu-clock:u -F 4000"
cost "frame pointers, user space, 4 kHz" 2 "-e cpu-clock:u -F 4000 --call-graph fp" jit
cost "stack copies, user space, 1 kHz" 2 "-e cpu-clock:u -F 1000 --call-graph dwarf" compiler
cost "frame pointers, with kernel symbols, a build" 1 "-e cpu-clock -F 4000 --call-graph fp" build
cost "stack copies, with kernel symbols, a build" 1 "-e cpu-clock -F 1000 --call-graph dwarf" build

options="-e cpu-clock:u -F 4000"
# shellcheck disable=SC2086
row "flat, 5 s: syscalls" "$(syscalls_of "$PERFLET" record $options "$WORKLOADS/shares" 5000)" \
    "$(syscalls_of "$PERF" record -z $options "$WORKLOADS/shares" 5000)" calls

for callers in "" " --call-graph dwarf"; do
    work="$PROGRAMS database 0"
    # shellcheck disable=SC2086
    "$TOOLS/measure" 9 $work :: "$PERFLET" record -e cpu-clock -F 997 $callers $work :: \
        "$PERF" record -z -e cpu-clock -F 997 $callers $work >all
    awk '{ cost[NR] = $2 } END { for (i = 2; i < 4; i++) print 0, 100 * cost[i] / cost[1] }' all >measured
    compared "a job's CPU time with the recorder's, 997 Hz$callers" "$ALL_CPU" "%"
done

versus 21 "$PERFLET record -e cpu-clock:u true" "PERF record -e cpu-clock:u true"
compared "\`record -e cpu-clock:u true\`: CPU time" "$ALL_CPU" ms 10
