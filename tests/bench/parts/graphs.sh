#!/bin/sh
# Reports with call graphs, on streams and on perf.data of the same runs.
set -eu
. tests/bench/lib.sh
cd "$SCRATCH"

# call_graphs PROGRAM KIND SECONDS 'OPTIONS'
call_graphs() {
    record_both run "$4" "" "$PROGRAMS" "$1" "$3"
    host_rows "$1, $(samples_in run.perflet) samples, $2" run 10 4 "report -i FILE" \
        "report --stdio --no-inline -i FILE"
}

heading "Reports with call graphs"
for program in interpreter compiler build database threads untuned; do
    call_graphs $program "frame pointers" 20 "-F 4000 --call-graph fp"
done
for program in interpreter compiler database untuned; do
    call_graphs $program "stack copies" 11 "-F 1000 --call-graph dwarf"
done

RUNS=1 call_graphs jit "frame pointers" 75 "-F 20000 --call-graph fp"
heading "Other commands on that last capture"
host_rows "\`report -g none --no-children\`" run 2 2 "report -g none --no-children -i FILE" \
    "report --stdio -g none --no-children -i FILE"
RUNS=1 host_rows "\`script\`" run 2 2 "script -i FILE" "script -i FILE"
RUNS=1 FIRST=%finished host_rows "\`top\`, to its first screen, beside \`report -g none\`" run 2 2 \
    "top -i FILE" "report --stdio --no-inline -g none -i FILE"
