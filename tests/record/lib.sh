# shellcheck shell=sh
# What the recorder's tests ask of a capture. Sourced after tests/lib.sh.

need_kernel_names() {
    need_events
    need_root
    grep -m 1 -E ' _s?text$' /proc/kallsyms | grep -qv '^0* ' || skip "the kernel hides its symbols"
}

# fold CAPTURE [OPTION...]: leaves its stacks in the file `folded`.
fold() {
    capture=$1
    shift
    "$HOST" export --format=folded -i "$capture" -o - "$@" >folded
}

# weight REGEX: the sum over the stacks in `folded` that match.
weight() {
    awk -v wanted="$1" '{ w = $NF; sub(/ [0-9]+$/, "") } $0 ~ wanted { sum += w }
        END { printf "%.0f\n", sum }' folded
}

# share PART WHOLE: the stacks that match PART, in percent of those that match WHOLE.
share() {
    awk -v part="$(weight "$1")" -v whole="$(weight "$2")" 'BEGIN { if (whole) print 100 * part / whole }'
}

# expect_shares TOLERANCE: of the workload `shares`.
expect_shares() {
    expect_near "$(share ';work_sixty$' ';work_[a-z]*$')" 60 "$1"
    expect_near "$(share ';work_thirty$' ';work_[a-z]*$')" 30 "$1"
    expect_near "$(share ';work_ten$' ';work_[a-z]*$')" 10 "$1"
}

expect_callers() {
    expect_at_least "$(share ';main;one_round;big_caller;work_sixty$' ';work_sixty$')" 99
    expect_at_least "$(share ';main;one_round;recurse;recurse;recurse;work_thirty$' ';work_thirty$')" 99
}

# fact CAPTURE KEY: a value from `info --json`.
fact() {
    "$HOST" info --json -i "$1" | sed -n "s/^ \{0,2\}\"$2\": *\([^,]*\),*\$/\1/p"
}

# summary_count FILE WORD: the number before "samples", "lost" or "bytes" in the closing line.
summary_count() {
    sed -n "/ samples, /s/.* \([0-9][0-9]*\) $2.*/\1/p" "$1"
}

# expect_twins CAPTURE [OPTION...]: each filtered sample of twin-perflet unwinds as its whole twin.
expect_twins() {
    capture=$1
    shift
    "$HOST" script -i "$capture" -F comm,tid,time,ip,sym "$@" | grep -vF '[cut short]' |
        awk -v RS= '$0 == waiting { pairs++; waiting = ""; next }
            /\n.*\n/ && $1 == first && $3 == time { print "differ:\n" waiting "\n" $0; exit 1 }
            { waiting = $0; first = $1; time = $3 }
            END { if (pairs < 30) { print "only " pairs " pairs"; exit 1 } }' ||
        fail "the filter changed a stack"
}

# expect_no_keys CAPTURE KEYS MOST: at most that many of the listed words are in the capture.
expect_no_keys() {
    "$TOOLS/dump_records" "$1" | sed -n 's/^word //p' >words
    expect_at_least "$(wc -l <words)" 200
    expect_at_least "$3" "$(sort -u words | grep -cxFf "$2")"
}
