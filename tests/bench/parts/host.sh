#!/bin/sh
# The host's commands, on streams and on perf.data of the same runs.
set -eu
. tests/bench/lib.sh
cd "$SCRATCH"

# host_rows WHAT NAME TIME_BUDGET MEMORY_BUDGET 'OUR ARGUMENTS' 'PERF'S ARGUMENTS', where FILE is the input.
# perf runs once for both of our inputs: on some it takes most of a minute.
host_rows() {
    on_stream=$(echo "$5" | sed "s/FILE/$2.perflet/g") on_perf_data=$(echo "$5" | sed "s/FILE/$2.perf/g")
    versus "$RUNS" "$HOST $on_stream :: $HOST $on_perf_data" "PERF $(echo "$6" | sed "s/FILE/$2.perf/g")"
    mv measured all
    for input in 1:stream 2:perf.data; do
        awk -v line="${input%:*}" 'NR == line || NR > 2' all >measured
        time_and_memory "$1, ${input#*:}" "$3" "$4"
    done
}

call_graphs() {
    host_rows "$1, $(samples_in "$1.perflet") samples, $2" "$1" 10 4 "report -i FILE" \
        "report --stdio --no-inline -i FILE"
}

heading "Reports with call graphs"
record_both jit "-F 20000 --call-graph fp" "" "$PROGRAMS" jit 50
RUNS=1 call_graphs jit "frame pointers"
for program in interpreter compiler build; do
    record_both $program "-F 4000 --call-graph fp" "" "$PROGRAMS" $program 20
    call_graphs $program "frame pointers"
done
for program in database compiler; do
    record_both $program "-F 1000 --call-graph dwarf" "" "$PROGRAMS" $program 11
    call_graphs $program "stack copies"
done

record_both flat "-F 20000" "" "$PROGRAMS" interpreter 50
record_both small "-F 997" "" "$WORKLOADS/shares" 1000
heading "Other commands: $(samples_in flat.perflet) flat samples, $(samples_in jit.perflet) deep, $(samples_in small.perflet) small"
for name in flat small; do
    host_rows "\`report\`, $name" $name 2 2 "report -i FILE" "report --stdio -i FILE"
    host_rows "\`script\`, $name" $name 2 2 "script -i FILE" "script -i FILE"
    host_rows "\`diff\`, $name" $name 2 2 "diff FILE FILE" "diff FILE FILE"
done
host_rows "\`info\`, flat" flat 2 2 "info -i FILE" "report --stats -i FILE"
host_rows "\`annotate\`, flat" flat 2 2 "annotate -i FILE PyObject_GetAttr" \
    "annotate --stdio -i FILE PyObject_GetAttr"
host_rows "\`report -g none --no-children\`, deep" jit 2 2 "report -g none --no-children -i FILE" \
    "report --stdio -g none --no-children -i FILE"
RUNS=1 host_rows "\`script\`, deep" jit 2 2 "script -i FILE" "script -i FILE"
# Each of these starts from `perf script` in perf's world, so that is the least that they cost there.
for format in folded html pprof perf perflet; do
    host_rows "\`export --format $format\`, flat, beside \`script\`" flat 2 2 \
        "export --format $format -i FILE" "script -i FILE"
done

"$HOST" export --format perf -i flat.perf | cat >piped.perf
for input in flat.perflet piped.perf; do
    versus "$RUNS" "@$input $HOST report -i -" "@piped.perf PERF report --stdio -i -"
    time_and_memory "\`report\`, $input through a pipe" 2 2
done
