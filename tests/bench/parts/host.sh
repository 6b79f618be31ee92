#!/bin/sh
# The host's other commands, on streams and on perf.data of the same runs.
set -eu
. tests/bench/lib.sh
cd "$SCRATCH"

# every_command NAME FUNCTION
every_command() {
    heading "Other commands on $(samples_in "$1.perflet") flat samples"
    host_rows "\`report\`" "$1" 2 2 "report -i FILE" "report --stdio -i FILE"
    FIRST=%finished host_rows "\`top\`, to its first screen, beside \`report\`" "$1" 2 2 "top -i FILE" \
        "report --stdio -i FILE"
    host_rows "\`diff\`" "$1" 2 2 "diff FILE FILE" "diff FILE FILE"
    host_rows "\`info\`, beside \`report --stats\`" "$1" 2 2 "info -i FILE" "report --stats -i FILE"
    host_rows "\`annotate\`" "$1" 2 2 "annotate -i FILE $2" "annotate --stdio -i FILE $2"
    host_rows "\`script\`" "$1" 2 2 "script -i FILE" "script -i FILE"
    # Each of these starts from `perf script` in perf's world, so that is the least that they cost there.
    for format in folded html pprof perf perflet; do
        host_rows "\`export --format $format\`, beside \`script\`" "$1" 2 2 \
            "export --format $format -i FILE" "script -i FILE"
    done
}

record_both flat "-F 20000" "" "$PROGRAMS" interpreter 55
every_command flat PyObject_GetAttr

"$HOST" export --format perf -i flat.perf | cat >piped.perf
for command in "report:report --stdio" script:script; do
    versus "$RUNS" "@flat.perflet $HOST ${command%:*} -i - :: @piped.perf $HOST ${command%:*} -i -" \
        "@piped.perf PERF ${command#*:} -i -"
    both_inputs "\`${command%:*}\` from a pipe" 2 2
done

record_both small "-F 997" "" "$WORKLOADS/shares" 1000
every_command small work_sixty
