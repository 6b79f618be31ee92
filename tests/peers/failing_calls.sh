#!/bin/sh
# Fails the Nth allocation, read or write of each command, for every N. The result must be the usual
# one, or come with a message; never a crash, a hang or a silent difference. Needs glibc.
. tests/lib.sh

prepare() {
    need_events
    [ ! -e "$SCRATCH/fail_nth.so" ] || return 0
    cc -shared -fPIC -O1 -D_GNU_SOURCE "$ROOT/tests/peers/failing/fail_nth.c" -o "$SCRATCH/fail_nth.so"
    "$PERFLET" record -e cpu-clock:u -g -o "$SCRATCH/stacks" -- "$WORKLOADS/shares" 12
    "$PERFLET" stat record -o "$SCRATCH/counts" true
    "$HOST" export --format perf -i "$SCRATCH/stacks" -o "$SCRATCH/perf"
}

# failing CALL N COMMAND...: sets `status`; false once N is past the last such call.
failing() {
    call=$1 at=$2 status=0
    shift 2
    rm -f mark
    timeout 20 env FAIL_CALL="$call" FAIL_AT="$at" FAIL_MARK=mark LD_PRELOAD="$SCRATCH/fail_nth.so" \
        "$@" >out 2>err || status=$?
    [ "$status" -le 1 ] || [ "$status" = 127 ] || fail "status $status when $call $at fails in: $*"
    [ -e mark ]
}

# every_failure 'CALLS' ARGUMENT...
every_failure() {
    calls=$1
    shift
    "$HOST" "$@" >usual 2>usual-err
    for kind in $calls; do
        n=1
        while failing "$kind" "$n" "$HOST" "$@"; do
            if [ "$status" != 0 ] || ! cmp -s out usual; then
                ! cmp -s err usual-err || fail "no message when $kind $n fails in: $*"
            fi
            n=$((n + 1))
        done
        [ "$n" -gt 1 ] || fail "no $kind call was failed in: $*"
    done
}

host_commands_survive_each_failure() {
    prepare
    every_failure "alloc read" report -i "$SCRATCH/stacks"
    every_failure "alloc read" script -i "$SCRATCH/perf"
    every_failure "alloc read" stat report -i "$SCRATCH/counts"
    every_failure "alloc read" diff "$SCRATCH/perf" "$SCRATCH/perf"
    for format in folded html perf perflet pprof; do
        every_failure alloc export --format $format -i "$SCRATCH/perf"
    done
}

# stdio's writes cannot be caught from outside libc, so a size limit fails them, at every block.
an_export_that_cannot_be_written_fails() {
    prepare
    for format in folded html perf perflet pprof; do
        "$HOST" export --format $format -i "$SCRATCH/stacks" -o whole
        for blocks in $(seq 0 8 $((($(wc -c <whole) - 1) / 512))); do
            said=$(
                trap '' XFSZ
                ulimit -f "$blocks"
                "$HOST" export --format $format -i "$SCRATCH/stacks" -o part 2>&1
            ) && fail "$format was written in $blocks blocks"
            case $said in *cannot*) ;; *) fail "$format in $blocks blocks said: $said" ;; esac
            [ ! -e part ] || fail "a partial $format file was left"
        done
    done
}

the_board_survives_each_failure() {
    prepare
    for command in "record -e cpu-clock:u -g" "stat record -I 10"; do
        for kind in read write; do
            n=1
            # shellcheck disable=SC2086
            while failing $kind $n "$PERFLET" $command -o capture -- "$WORKLOADS/shares" 15; do
                if [ "$status" = 0 ]; then
                    "$HOST" info -i capture | grep -q '^complete *true' ||
                        fail "status 0 but no whole capture when $kind $n fails in $command"
                elif [ "$status" != 127 ]; then # the workload's own, if it could not be started
                    expect_match err '^perflet: '
                fi
                n=$((n + 1))
            done
            [ "$n" -gt 1 ] || fail "no $kind call was failed in $command"
        done
    done
}

run_cases host_commands_survive_each_failure an_export_that_cannot_be_written_fails \
    the_board_survives_each_failure
