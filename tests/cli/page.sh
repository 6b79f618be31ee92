#!/bin/sh
# `export --format html`, as far as it can be judged without a browser.
. tests/lib.sh

make_capture() {
    awk -v count="$1" -f "$ROOT/tests/support/random_samples.awk" -v seed=7 |
        "$TOOLS/write_samples" "$2" cycles faults
}

the_page_names_no_folder_and_no_address() {
    make_capture 100 capture
    expect_status 0 "$HOST" export --format html -i "$PWD/capture" --baseline "$PWD/capture"
    expect_match out '"name":"capture"'
    expect_no_match out "$PWD|https?:|^import |^export "
}

names_cannot_end_the_script() {
    echo '0 1 0 7 7 </script> 1 <!--:</SCRIPT><script>' | "$TOOLS/write_samples" '<b>' '</script>'
    expect_status 0 "$HOST" export --format html -i '<b>'
    expect_equal "$(tail -n 1 out | tr -cd '<')" '<<'
}

a_sample_takes_under_twelve_bytes() {
    make_capture 1 one
    "$TOOLS/write_large" many 50000 1000 4 100
    "$HOST" export --format html -i one -o one.html
    "$HOST" export --format html -i many -o many.html
    expect_near "$(wc -c <many.html)" "$(wc -c <one.html)" $((12 * 50000))
}

nothing_to_show_is_an_error_and_keeps_the_old_page() {
    make_capture 100 capture
    "$TOOLS/write_samples" empty cycles </dev/null
    "$TOOLS/write_counts" cycles 1 2 >counts
    echo old >page.html
    expect_status 1 "$HOST" export --format html -i empty -o page.html
    expect_match err 'empty has no samples'
    expect_status 1 "$HOST" export --format html -i capture --baseline empty -o page.html
    expect_match err 'empty has no samples'
    expect_status 1 "$HOST" export --format html -i capture --baseline absent -o page.html
    expect_match err absent
    expect_status 1 "$HOST" export --format html -i capture --symbols nowhere -o page.html
    expect_match err '--symbols matches no sample'
    expect_status 1 "$HOST" export --format html -i counts --comms app -o page.html
    expect_match err 'counts cannot be filtered'
    expect_equal "$(cat page.html)" old
}

counts_come_through_a_pipe() {
    "$TOOLS/write_counts" cycles 10 30 5 | "$HOST" export --format html -i - >out
    expect_match out '"ends":\[100000,200000,300000\].*"total":45,"totals":\[10,40,45\]'
}

run_cases the_page_names_no_folder_and_no_address names_cannot_end_the_script \
    a_sample_takes_under_twelve_bytes nothing_to_show_is_an_error_and_keeps_the_old_page \
    counts_come_through_a_pipe
