# shellcheck shell=sh
# Measuring beside perf, and printing rows of the table. PERFS lists the perf programs to compare
# with; the best of them counts.
. tests/lib.sh
PERFS=${PERFS:-perf} RUNS=${RUNS:-3}
export PERF="${PERFS%% *}" PROGRAMS="$ROOT/tests/bench/programs.sh"
# Columns of tests/tools/measure.c.
export WALL=1 ALL_CPU=2 OWN_CPU=3 PEAK=4 OWN_MEMORY=5 SPREAD=6 WAKEUPS=7

heading() {
    printf '\n### %s\n\n| what | perflet | %s | ratio | budget |\n|---|--:|--:|--:|---|\n' "$1" "${2:-perf}"
}

# row WHAT OURS THEIRS UNIT [BUDGET [NOTE]]: the budget is the least ratio.
row() {
    awk -v what="$1" -v ours="$2" -v theirs="$3" -v unit="$4" -v budget="${5:-}" -v note="${6:-}" '
        function shown(value) { return sprintf(value < 10 ? "%.2f" : value < 100 ? "%.1f" : "%.0f", value) }
        BEGIN {
            ratio = ours > 0 ? theirs / ours : 0
            verdict = budget == "" ? "" : budget "x " (ratio >= budget ? "met" : "**MISSED**")
            printf "| %s | %s %s%s | %s %s | %.1fx | %s |\n", what, shown(ours), unit, note,
                shown(theirs), unit, ratio, verdict
        }'
}

# versus RUNS 'OUR COMMAND' 'THEIR COMMAND': words are split at spaces, and PERF stands for each perf.
versus() {
    rivals=
    for perf in $PERFS; do
        rivals="$rivals :: $(echo "$3" | sed "s|PERF|$perf|")"
    done
    # shellcheck disable=SC2086
    "$TOOLS/measure" "$1" $2 $rivals >measured
}

ours() {
    awk -v column="$1" 'NR == 1 { print $column / '"${2:-1}"' }' measured
}

theirs() {
    awk -v column="$1" 'NR == 2 || (NR > 2 && $column < best) { best = $column }
        END { print best / '"${2:-1}"' }' measured
}

# compared WHAT COLUMN UNIT [BUDGET]: a row from the last `versus`.
compared() {
    scale=1 spread=
    [ "$3" != MiB ] || scale=1024
    [ "$2" != "$WALL" ] || spread=" ±$(($(ours "$SPREAD") / 2))%"
    row "$1" "$(ours "$2" $scale)" "$(theirs "$2" $scale)" "$3" "${4:-}" "$spread"
}

# time_and_memory WHAT TIME_BUDGET MEMORY_BUDGET: both in one row.
time_and_memory() {
    { compared "$1" "$WALL" ms "$2" && compared "" "$PEAK" MiB "$3"; } |
        awk -F ' [|] ?' 'NR == 1 { split($0, time, / [|] ?/); next }
            { print time[1] " | " time[2] ", " $2 " | " time[3] ", " $3 " | " time[4] ", " $4 " | " time[5] ", " $5 " |" }'
}

samples_in() {
    "$HOST" info -i "$1" | awk '$1 == "samples" { print $2 }'
}

# record_both NAME 'OPTIONS' 'PERF'S OWN OPTIONS' COMMAND...: both tools sample the very same run, with the
# same fields, into NAME.perflet and NAME.perf.
record_both() {
    name=$1 options="-e cpu-clock $2" extra=$3
    shift 3
    # shellcheck disable=SC2086
    "$PERF" record -q --sample-cpu $options $extra -o "$name.perf" -- \
        "$PERFLET" record $options -o "$name.perflet" -- "$@" >"$name.log" 2>&1
}

# both_inputs WHAT TIME_BUDGET MEMORY_BUDGET: rows from a `versus` of two of our commands.
both_inputs() {
    mv measured all
    for input in 1:stream 2:perf.data; do
        awk -v line="${input%:*}" 'NR == line || NR > 2' all >measured
        time_and_memory "$1, ${input#*:}" "$2" "$3"
    done
}

# host_rows WHAT NAME TIME_BUDGET MEMORY_BUDGET 'OUR ARGUMENTS' 'PERF'S ARGUMENTS', where FILE is the input.
# FIRST is a first word for `measure`. perf runs once for both of our inputs: on some it takes over a minute.
host_rows() {
    on_stream=$(echo "$5" | sed "s/FILE/$2.perflet/g") on_perf_data=$(echo "$5" | sed "s/FILE/$2.perf/g")
    versus "$RUNS" "${FIRST:-} $HOST $on_stream :: ${FIRST:-} $HOST $on_perf_data" \
        "PERF $(echo "$6" | sed "s/FILE/$2.perf/g")"
    both_inputs "$1" "$3" "$4"
}
