#!/bin/sh
# A report's time and memory when one thing at a time is made ten times larger.
set -eu
. tests/bench/lib.sh
cd "$SCRATCH"

# grow WHAT SAMPLES THREADS MAPPINGS SYMBOLS
grow() {
    what=$1
    shift
    "$TOOLS/write_large" large "$@"
    "$TOOLS/measure" "$RUNS" "$HOST" report -i usual :: "$HOST" report -i large >measured
    compared "ten times the $what" "$ALL_CPU" ms
    compared "the same: memory" "$PEAK" MiB
    row "the same: the capture" "$(($(wc -c <usual) / 1024))" "$(($(wc -c <large) / 1024))" KiB
}

heading "Growth from 500,000 samples, 100 threads, 100 mappings a process, 5,000 symbols" larger |
    sed 's/| perflet |/| usual |/'
"$TOOLS/write_large" usual 500000 100 100 5000
grow samples 5000000 100 100 5000
grow threads 500000 1000 100 5000
grow mappings 500000 100 1000 5000
grow symbols 500000 100 100 50000
grow "samples, threads, mappings and symbols" 5000000 1000 1000 50000
