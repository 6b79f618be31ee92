#!/bin/sh
# A recording in pieces, whole and not: see tests/tools/write_waits.c.
. tests/lib.sh

write_pieces() {
    mkdir set
    "$TOOLS/write_waits" set/p "$1"
}

# expect_set CAPTURES COMPLETE NAP_MS LOCK_MS; leaves the warnings in err.
expect_set() {
    expect_status 0 "$HOST" info -i set
    expect_match out "^captures +$1\$"
    expect_match out '^arch +x86_64$'
    expect_match out "^complete +$2\$"
    expect_status 0 "$HOST" export --format folded --event off-cpu -i set
    expect_match out "^app;main;nap ${3}000000\$"
    expect_equal "$(sed -n 's/^idler;main;lock \(.*\)000000$/\1/p' out)" "$4"
}

a_whole_set_is_one_capture() {
    write_pieces 12
    expect_set 1 true 1200 11000
    expect_equal "$(cat err)" ''
}

the_oldest_pieces_are_not_missed() {
    write_pieces 4
    rm set/p.0
    expect_set 1 true 300 ''
    expect_equal "$(cat err)" ''
}

a_missing_piece_is_named_and_ends_the_waits() {
    write_pieces 5
    rm set/p.2 set/p.3
    expect_set 1 false 300 1500
    expect_equal "$(cat err)" 'perflet-host: the recording is incomplete: it lacks 2 pieces before set/p.4'
    "$HOST" export --format perflet -i set -o again
    expect_status 0 "$HOST" info -i again
    expect_match out '^complete +false'
}

an_unreadable_piece_does_not_split_the_set() {
    write_pieces 4
    cp set/p.2 whole
    for length in 0 5 40; do
        head -c $length whole >set/p.2
        expect_set 1 false 300 1500
        expect_match err 'set/p.2 is '
        expect_status 0 "$HOST" export --format perf -i set -o converted
    done
}

an_unreadable_first_piece_does_not_hide_the_description() {
    write_pieces 3
    head -c 40 set/p.1 >set/p.0
    expect_set 1 false 200 ''
    expect_match err 'set/p.0 is incomplete'
}

a_piece_with_damaged_samples_costs_only_those() {
    write_pieces 3
    printf XXXX | dd of=set/p.1 bs=1 seek=$(($(wc -c <set/p.1) - 8)) conv=notrunc
    expect_set 1 false 200 1500
    expect_match err 'set/p.1 is incomplete: damage cost the samples of 1 frame'
    expect_equal "$(wc -l <err)" 1
}

run_cases a_whole_set_is_one_capture the_oldest_pieces_are_not_missed \
    a_missing_piece_is_named_and_ends_the_waits an_unreadable_piece_does_not_split_the_set \
    an_unreadable_first_piece_does_not_hide_the_description \
    a_piece_with_damaged_samples_costs_only_those
