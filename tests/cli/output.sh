#!/bin/sh
# Where captures go: files, links, pipes and pieces.
. tests/lib.sh
. tests/record/lib.sh

count() {
    "$PERFLET" stat record -e task-clock "$@"
}

expect_complete() {
    expect_equal "$(fact "$1" complete)" true
}

files() {
    echo *
}

a_capture_is_private_and_the_one_before_is_kept() {
    need_events
    echo earlier >perflet.data
    chmod 644 perflet.data
    (umask 0 && count true)
    expect_equal "$(stat -c %a perflet.data)" 600
    expect_equal "$(cat perflet.data.old)" earlier
    expect_equal "$(files)" "perflet.data perflet.data.old"
    expect_complete perflet.data
}

a_failed_start_changes_nothing() {
    need_events
    mkdir captures
    echo earlier >captures/a
    echo oldest >captures/a.old
    ln -s a captures/link
    printf '#!/no/such/interpreter\n' >broken
    chmod +x broken
    for command in record 'stat record'; do
        for name in a link new; do
            # shellcheck disable=SC2086
            if "$PERFLET" $command -o captures/$name ./broken; then fail "it ran"; fi
        done
    done
    expect_equal "$(cd captures && files && cat a a.old)" "$(printf 'a a.old link\nearlier\noldest')"
}

symlinks_and_fifos_are_written_through() {
    need_events
    head -c 100000 /dev/zero >target
    ln -s target link
    mkfifo fifo
    count -o link true
    cat fifo >piped &
    count -o fifo true
    wait
    [ -L link ] || fail "the link was replaced"
    [ -p fifo ] || fail "the FIFO was replaced"
    expect_equal "$(files)" "fifo link piped target"
    expect_at_least 10000 "$(wc -c <target)"
    expect_complete target
    expect_complete piped
}

nothing_else_gets_into_a_stream() {
    need_events
    noisy='echo noise; echo noise >&2'
    count -o - -- sh -c "$noisy" 2>&1 | cat >joined
    count -o /dev/stdout -- sh -c "$noisy" >named 2>err
    "$PERFLET" record -o alone -- sh -c "$noisy; :" <&- >&- 2>&-
    for capture in joined named alone; do
        expect_no_match $capture 'noise|perflet: '
        expect_complete $capture
    done
    expect_equal "$(grep -c '^noise' err)" 2
}

a_bad_destination_is_named_before_the_program_runs() {
    need_events
    expect_status 1 count -o missing/file touch ran
    expect_match err "missing/file.*No such file"
    expect_status 1 count -o . touch ran
    expect_match err "Is a directory"
    expect_status 1 count -o '' touch ran
    expect_status 1 "$PERFLET" record -o /dev/ptmx touch ran
    expect_match err "terminal.*--armor"
    expect_status 1 "$PERFLET" record -o - --switch-output touch ran
    expect_status 1 "$PERFLET" record --switch-max-files=3 touch ran
    expect_match err "need --switch-output"
    for when in 5 5x 0K K 1.5M -1s 99999999999G; do
        expect_status 2 "$PERFLET" record --switch-output=$when touch ran
        expect_match err "$when: give a size"
    done
    expect_equal "$(files)" "err out"
}

a_failed_write_lets_the_workload_end() {
    need_events
    expect_status 1 count -o /dev/full -- sh -c 'sleep 0.1; touch ended'
    expect_match err "/dev/full.*No space left"
    [ -f ended ] || fail "the workload was cut short"
}

old_pieces_go_even_those_of_an_earlier_run() {
    need_events
    touch p.000007 p.000009 p.7 p.000008.txt pp.000001
    "$PERFLET" record -o "$PWD/p" --switch-output=1B --switch-max-files=2 -- "$WORKLOADS/shares" 1 2>err
    expect_equal "$(files)" "err p.000008.txt p.000009 p.000010 p.7 pp.000001"
}

a_signal_starts_a_piece_and_the_set_is_one_capture() {
    need_events
    mkdir set
    # shellcheck disable=SC2016
    "$PERFLET" record -o set/p --switch-output=signal -- sh -c 'for next in 2 3; do
        "$WORKLOADS/shares" 50; kill -USR2 $PPID
        until [ -f set/p.00000$next ]; do sleep 0.01; done; done' 2>err
    expect_equal "$(cd set && files)" "p.000001 p.000002 p.000003"
    for piece in set/*; do expect_complete "$piece"; done
    expect_equal "$(fact set captures)" 1
    expect_equal "$(fact set samples)" "$(summary_count err samples)"
}

run_cases a_capture_is_private_and_the_one_before_is_kept a_failed_start_changes_nothing \
    symlinks_and_fifos_are_written_through nothing_else_gets_into_a_stream \
    a_bad_destination_is_named_before_the_program_runs \
    a_failed_write_lets_the_workload_end \
    old_pieces_go_even_those_of_an_earlier_run a_signal_starts_a_piece_and_the_set_is_one_capture
