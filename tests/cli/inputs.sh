#!/bin/sh
# What the host makes of its inputs, whole and damaged: info, folded stacks and export's files.
. tests/lib.sh

# write_capture FILE: three frames' worth of samples.
write_capture() {
    "$TOOLS/write_samples" "$1" cycles faults <<'END'
0 1000 0 5 5 app 100 app:main;app:parse
0 2000 0 5 5 app 200 app:main;app:parse+4
1 2500 0 5 5 app 1 app:main
flush
0 3000 1 6 6 a%3Bb 50 cut;lib:walk;lib:?x
lost 7
flush
0 4000 0 5 5 app 25 app:main;kernel:read
END
}

info_describes_a_capture() {
    write_capture perflet.data
    expect_status 0 "$HOST" info --json
    for fact in '"arch": "x86_64"' '"events": \["cycles", "faults"\]' '"event_samples": \[4, 1\]' \
        '"samples": 5,' '"lost": 7,' '"seconds": 0.003000' '"complete": true$'; do
        expect_match out "$fact"
    done
    expect_status 0 "$HOST" info
    expect_match out '^samples +5$'
    expect_equal "$(cat err)" ""
}

folded_stacks_are_weighted_by_period() {
    write_capture perflet.data
    "$HOST" export --format folded | sort >lines
    expect_equal "$(cat lines)" "a:b;[cut short];walk;[lib] 50
app;main;parse 300
app;main;read 25"
    expect_equal "$("$HOST" export --format folded --event faults)" "app;main 1"
    expect_equal "$("$HOST" export --format folded -S read)" "app;main;read 25"
    expect_status 1 "$HOST" export --format folded --event cache-misses
    expect_match err "no event 'cache-misses'; it has cycles, faults"
}

inputs_merge_from_a_folder_a_list_or_a_pipe() {
    mkdir fleet
    write_capture fleet/one
    write_capture fleet/two
    write_capture fleet/two.old
    echo notes >fleet/README
    expect_status 0 "$HOST" export --format folded -i fleet
    expect_match out '^app;main;parse 600$'
    expect_match err 'skipped: fleet/README is not a'
    "$HOST" export --format folded -i fleet/one -i fleet/two | cmp - out
    cat fleet/one fleet/two | "$HOST" export --format folded -i - | cmp - out
}

a_cut_capture_gives_its_whole_frames_and_one_warning() {
    write_capture whole
    size=$(wc -c <whole) last=0 steps=
    for length in $(seq 8 3 $((size - 1))); do
        head -c "$length" whole >part
        expect_status 0 "$HOST" info -i part
        expect_match out '^complete +false'
        expect_match err 'part is incomplete: it is cut short'
        expect_equal "$(wc -l <err)" 1
        samples=$(awk '$1 == "samples" { print $2 }' out)
        [ "$samples" = "$last" ] || steps="$steps $samples"
        last=$samples
    done
    expect_equal "$steps" " 3 4"
}

a_damaged_magic_costs_nothing() {
    write_capture whole
    { printf 'garbage!' && tail -c +9 whole; } >damaged
    "$HOST" export --format folded -i whole >wanted
    "$HOST" export --format folded -i damaged | cmp - wanted
    { printf 'an archive' && cat whole; } >archive
    expect_status 1 "$HOST" info -i archive
    expect_match err 'archive is not a capture'
}

# A large file is decoded on a thread of its own, and a pipe is not.
a_file_reads_as_the_same_bytes_in_a_pipe_do() {
    "$TOOLS/write_large" whole 60000 20 5 300
    { head -c 100000 whole && tail -c +100200 whole; } >damaged
    for capture in whole damaged; do
        "$HOST" export --format perf -i $capture >from-file 2>err
        # shellcheck disable=SC2002
        cat $capture | "$HOST" export --format perf -i - | cmp - from-file
    done
    expect_match err 'damage cost'
    expect_status 0 "$HOST" report --header-only -i whole
}

other_files_are_named_as_such() {
    : >empty
    mkdir folder
    printf '\211PERFLT\011' >newer
    expect_status 1 "$HOST" report
    expect_match err 'cannot open perflet.data: .*name one with -i'
    expect_status 1 "$HOST" report -i empty
    expect_match err 'empty is empty, not a capture'
    expect_status 1 "$HOST" report -i "$HOST"
    expect_match err 'is not a capture'
    expect_status 1 "$HOST" report -i folder
    expect_match err 'no capture in folder'
    expect_status 1 "$HOST" report -i newer
    expect_match err 'format version 9.*install a newer'
}

a_failed_export_leaves_earlier_files_alone() {
    write_capture perflet.data
    echo earlier >stacks
    expect_status 1 "$HOST" export --format folded -i missing -o stacks
    expect_status 2 "$HOST" export --format folded -o perflet.data
    expect_status 2 "$HOST" export --format svg -o stacks
    expect_status 2 "$HOST" export -o stacks
    expect_equal "$(cat stacks)" earlier
    expect_equal "$(echo *)" "err out perflet.data stacks"
    expect_status 1 "$HOST" export --format folded -o /dev/full
    expect_match err 'cannot write /dev/full: No space'
    expect_status 0 "$HOST" export --format perf -o stacks
    expect_equal "$(cat stacks.old) $(stat -c %a stacks)" "earlier 600"
}

an_interrupted_export_leaves_no_file() {
    mkfifo waiting
    "$HOST" export --format folded -i waiting -o stacks &
    # Opening the other end waits for the export, which has made its draft by then.
    exec 3>waiting
    expect_equal "$(find . -name 'stacks.*' | wc -l)" 1
    kill $!
    wait $! || expect_equal "$?" 143
    expect_equal "$(echo *)" waiting
}

an_input_that_fails_leaves_no_figures() {
    write_capture good
    for command in report 'report --stats' info 'export --format folded' 'export --format pprof' \
        'export --format html'; do
        # shellcheck disable=SC2086
        expect_status 1 "$HOST" $command -i good -i missing
        expect_equal "$(wc -c <out) $(wc -l <err)" '0 1'
    done
}

# each_command FUNCTION: calls it with each command's words.
each_command() {
    write_capture perflet.data
    "$TOOLS/perf_data" cpus=range >counts
    "$1" report
    "$1" report --stats
    "$1" script
    "$1" info
    "$1" diff perflet.data perflet.data
    "$1" diff counts counts
    "$1" stat report -i counts
    for format in folded html pprof perf; do
        "$1" export --format $format --event cycles
    done
    "$1" export --format perflet
}

# Descriptor 4 is a pipe with no reader, as `head` leaves it.
ends_quietly() {
    (trap '' PIPE && exec "$HOST" "$@" >&4 2>err) && fail "nothing was written by $*"
    expect_equal "$*: $(cat err)" "$*: "
}

a_reader_that_left_ends_each_command_quietly() {
    mkfifo pipe
    # shellcheck disable=SC2094
    exec 3<>pipe 4>pipe 3<&-
    each_command ends_quietly
}

fails_once() {
    "$HOST" "$@" >/dev/full 2>err && fail "no failure in $*"
    expect_equal "$*: $(grep -c 'cannot write' err)" "$*: 1"
}

a_full_output_is_one_error() {
    each_command fails_once
}

each_kind_of_capture_names_its_command() {
    "$TOOLS/perf_data" cpus=range >counts
    for command in report script 'annotate main' 'export --format folded'; do
        # shellcheck disable=SC2086
        expect_status 1 "$HOST" $command -i counts
        expect_match err "counts holds counts, not samples; use 'stat report'"
    done
    write_capture samples
    expect_status 1 "$HOST" stat report -i - <samples
    expect_match err "standard input: it holds samples, not counts; use 'report'"
}

run_cases info_describes_a_capture folded_stacks_are_weighted_by_period \
    inputs_merge_from_a_folder_a_list_or_a_pipe a_cut_capture_gives_its_whole_frames_and_one_warning \
    a_file_reads_as_the_same_bytes_in_a_pipe_do \
    other_files_are_named_as_such a_failed_export_leaves_earlier_files_alone \
    an_interrupted_export_leaves_no_file an_input_that_fails_leaves_no_figures \
    a_reader_that_left_ends_each_command_quietly a_full_output_is_one_error \
    each_kind_of_capture_names_its_command \
    a_damaged_magic_costs_nothing
