#!/bin/sh
# A system-wide capture from an emulated board, beside the same records as zstd packs them for perf.
set -eu
. tests/bench/lib.sh
cd "$SCRATCH"

cat >job <<'END'
busy() { while :; do find /sys/devices | sort | gzip | sha256sum; cat /proc/*/stat | awk '{ n += $14 }'; done; }
busy >/dev/null 2>&1 &
busy >/dev/null 2>&1 &
perflet record -a -e cpu-clock -F 2000 --call-graph fp -o capture -- sleep 20
END
SMP=2 "$ROOT/tests/boards/boot.sh" x86_64 job out "$PERFLET" >/dev/null
"$HOST" export --format perf -i out/capture -o perf.data 2>/dev/null

heading "System-wide on an emulated x86-64 board, $(samples_in out/capture) samples with frame pointers"
row "bytes, beside zstd -1 of the same as perf.data" "$(wc -c <out/capture)" "$(zstd -1 <perf.data | wc -c)" B 2
versus "$RUNS" "$HOST report -i out/capture" "PERF report --stdio --kallsyms perf.data.kallsyms -i perf.data"
time_and_memory "\`report\`" 10 4
