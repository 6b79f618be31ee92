#!/bin/sh
# Every format version always opens: captures that emulated boards once made read as they did then.
. tests/lib.sh
. tests/record/lib.sh

KEPT=$ROOT/tests/captures

# holds CAPTURE REGEX: in its part of the file `now`.
holds() {
    sed -n "/^== $1/,/^== /p" now >part
    expect_match part "$2"
}

each_board_reads_as_before() {
    for board in "$KEPT"/v*/*; do
        "$KEPT/describe.sh" "$board" >now
        diff "$board/expected" now
    done
}

# What tests/captures/job.sh is known to do, so that a wrong reading cannot become the expected one.
the_expected_output_is_true() {
    for board in "$KEPT"/v*/*; do
        cp "$board/expected" now
        expect_no_match now '^(complete +false|lost +[1-9]|captures +[^1 ])'
        for capture in flat frame_pointers armour pieces; do holds $capture '^shares;(.*;)?work_sixty '; done
        holds stack_copies ';main;one_round;recurse;recurse;recurse;work_thirty '
        holds kernel_symbols '^dd;.*;vfs_write;'
        holds off_cpu ';main;nap;.*;do_nanosleep;.* 2[4-9][0-9]{7}$'
        holds tracepoints 'calls .*sched_process_exec: filename=/bin/calls '
        holds counts '^ +0\.[0-9]+,S0-D0-C0,1,[0-9.]+,msec,cpu-clock,'
        holds syscalls '^fchdir,30,30,'
    done
}

# Its link register still names the function that created it.
a_new_thread_has_no_caller() {
    board=$KEPT/v1/armv7
    expect_status 0 "$HOST" export --format folded -i "$board/off_cpu.perflet" --sysroot "$board"
    expect_match out '^waits;__clone;ret_from_fork;'
    expect_no_match out 'pthread_create;.*ret_from_fork'
    expect_match out ';main;__pthread_create;__clone;.*kernel_clone'
}

this_version_has_its_captures() {
    "$TOOLS/write_samples" capture cycles </dev/null
    version=$(od -An -j7 -N1 -tu1 capture | tr -d ' ')
    [ -d "$KEPT/v$version" ] || fail "format version $version has no captures: run make captures"
}

run_cases each_board_reads_as_before the_expected_output_is_true a_new_thread_has_no_caller \
    this_version_has_its_captures
