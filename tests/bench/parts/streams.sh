#!/bin/sh
# Bytes a sample, against perf's own compression.
set -eu
. tests/bench/lib.sh
cd "$SCRATCH"

bytes_a_sample() {
    echo "$(wc -c <"$1") $(samples_in "$1")" | awk '{ print $1 / $2 }'
}

# sizes PROGRAM KIND SECONDS BUDGET 'OPTIONS'
sizes() {
    record_both run "$5" -z "$PROGRAMS" "$1" "$3"
    row "$1, $2, $(samples_in run.perflet) samples" "$(bytes_a_sample run.perflet)" \
        "$(bytes_a_sample run.perf)" B "$4"
}

heading "Bytes a sample" "perf record -z"
for program in interpreter jit compiler build database threads untuned; do
    # Long enough for the 50,000 and 10,000 samples that the budgets are for.
    case $program in
    build) seconds=21 ;;
    threads) seconds=8 ;;
    *) seconds=14 ;;
    esac
    sizes $program flat $seconds 2 "-F 4000"
    sizes $program "frame pointers" $seconds 2 "-F 4000 --call-graph fp"
    sizes $program "stack copies" $((seconds * 4 / 5)) 5 "-F 1000 --call-graph dwarf"
done
record_both short "-F 997" -z "$WORKLOADS/shares" 100
row "a capture of 0.1 s, whole" "$(wc -c <short.perflet)" "$(wc -c <short.perf)" B 1
