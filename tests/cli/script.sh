#!/bin/sh
# `script` and the exports of a constructed capture: see tests/tools/perf_data.c.
. tests/lib.sh

build() {
    "$TOOLS/perf_data" "$@" >file
}

the_usual_layout() {
    build samples=2
    expect_status 0 "$HOST" script -i file
    printf '%s\n' 'first   100 [000]     1.000000:          1 instructions: ' \
        '	            1000 [unknown] (/no/such/first)' '	            2000 [unknown] (/no/such/first)' '' \
        'second   100 [001]     1.000001:          2       cycles: ' \
        '	            1001 [unknown] (/no/such/second)' '	            2000 [unknown] (/no/such/second)' '' |
        diff - out
}

fields_are_chosen() {
    build samples=1
    expect_equal "$("$HOST" script -i file -F pid,TID,misc)" '  100/100   U     '
    expect_equal "$("$HOST" script -i file -G -F -comm,-tid,-cpu,-period,-sym -F -event --ns)" \
        '    1.000000000:            401000 (/no/such/second)'
    expect_equal "$("$HOST" script -i file -F comm -F hw:period)" '         1 '
}

wrong_fields_are_refused() {
    expect_status 2 "$HOST" script -F comm,brstack
    expect_match err "no field 'brstack'; the fields are comm "
    expect_status 2 "$HOST" script -F comm,+pid
    expect_status 2 "$HOST" script -F soft:comm
    expect_match err 'hw sw trace'
}

filters_narrow_it() {
    build
    expect_equal "$("$HOST" script -i file -F tid --comms second --cpu 1 | wc -l)" 50
    expect_equal "$("$HOST" script -i file -F tid --dsos first --event instructions | wc -l)" 34
    expect_status 1 "$HOST" script -i file --comms third
    expect_match err 'first'
}

head_ends_it_quietly() {
    build samples=50000
    "$HOST" script -i file 2>err | head -n 1 >out
    expect_match out '^first'
    expect_equal "$(cat err)" ''
}

a_perf_export_reads_back_the_same() {
    build big samples=10000
    "$HOST" script -i file >wanted
    "$HOST" export --format perf -i file -o again
    "$HOST" script -i again | cmp wanted -
    "$HOST" export --format perf -i file | "$HOST" script -i - | cmp wanted -
}

counts_read_back_the_same() {
    build cpus=mask8 aggregation=4
    "$HOST" stat report -x, -i file >wanted
    "$HOST" export --format perf -i file | "$HOST" stat report -x, -i - | diff wanted -
}

two_recordings_are_not_one_perf_data() {
    build
    expect_status 1 "$HOST" export --format perf -i file -i file -o both
    expect_match err 'holds one recording'
    [ ! -e both ]
}

# The Firefox Profiler knows the format by its first line: the header's, or a sample's with no indent.
# A sample runs to an empty line, and each frame is an address, a name and a file in brackets.
the_firefox_profiler_would_take_it() {
    "$TOOLS/write_samples" file cycles <<'END'
0 1000 1 5 6 web%20worker%202 100 app:main;app:run(int,%20char)
0 2000 0 5 5 a 100 cut;lib:?x;kernel:read
END
    for fields in +dso +pid -cpu; do
        "$HOST" script -i file -F $fields >plain
        expect_equal "$(grep -cE '^[^ #{].* ([0-9]+/)?[0-9]+ +(\[[0-9]+\] +)?[0-9]+\.[0-9]+:' plain)" 2
        expect_equal "$(grep -cE '^	 *[0-9a-f]+ .+ \([^)]*\)$' plain)" 5
        expect_equal "$(grep -nE '^($|[^	])' plain | cut -d: -f1 | tr '\n' ' ')" '1 4 5 9 '
    done
    expect_status 0 "$HOST" script -i file -F -cpu --header
    expect_equal "$(head -n 1 out)" '# ========'
    expect_match out '^# arch : x86_64$'
    grep -v '^#' out | cmp plain -
}

run_cases the_usual_layout fields_are_chosen wrong_fields_are_refused filters_narrow_it \
    head_ends_it_quietly a_perf_export_reads_back_the_same counts_read_back_the_same \
    two_recordings_are_not_one_perf_data \
    the_firefox_profiler_would_take_it
