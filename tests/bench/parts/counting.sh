#!/bin/sh
# stat, syscalls and the library.
set -eu
# Tracepoints need tracefs, which is mounted where only this script sees it.
[ -d /sys/kernel/tracing/events ] ||
    exec unshare -m sh -c "mount -t tracefs tracefs /sys/kernel/tracing && exec sh '$0'"
. tests/bench/lib.sh
cd "$SCRATCH"

heading Counting
versus 201 "$PERFLET stat true" "PERF stat true"
compared "\`stat true\`: CPU time" "$ALL_CPU" ms 5
versus 21 "! $PERFLET check" "PERF record -e cpu-clock true"
compared "\`check\`, beside the least \`perf record\`: CPU time" "$ALL_CPU" ms
versus 51 "$PERFLET list" "PERF list"
compared "\`list\`: CPU time" "$ALL_CPU" ms

job="-I 10 -- $WORKLOADS/shares 8000"
PERFS=$PERF versus 1 "$PERFLET stat record -o counts $job" "PERF stat record -o perf.data $job"
row "\`stat record\`, 800 intervals" "$(wc -c <counts)" "$(wc -c <perf.data)" B 5
compared "the same: own CPU time" "$OWN_CPU" ms
for input in counts perf.data; do
    versus 21 "$HOST stat report -i $input" "PERF stat report -i perf.data"
    time_and_memory "\`stat report\` of $input" 2 2
done

heading "Syscall tables and the library" "strace -c, or read(2)"
for pinned in "" "taskset -c 0"; do
    loop="$WORKLOADS/calls 100000"
    # shellcheck disable=SC2086
    "$TOOLS/measure" "$RUNS" $pinned "$PERFLET" syscalls $loop :: $pinned strace -f -c $loop >measured
    compared "\`syscalls\`, 330,000 calls${pinned:+, one CPU}" "$WALL" ms 5
done
cc -O2 -D_GNU_SOURCE -I"$ROOT" "$ROOT/tests/bench/library.c" "$BUILD/libperflet.a" -o library
"$TOOLS/measure" 5 ./library ours :: ./library bare >measured
compared "a million times start, stop and read, beside the bare syscalls" "$WALL" ms
