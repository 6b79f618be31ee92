#!/bin/sh
# Choosing what to measure, running the program, and stopping; `record` and `syscalls` share the code.
. tests/lib.sh
. tests/support/stat.sh

count() {
    "$PERFLET" stat -x, -e page-faults "$@"
}

mistakes_name_the_offending_text() {
    while IFS='|' read -r options text; do
        # shellcheck disable=SC2086
        expect_status 2 count $options touch started
        expect_match err "$text"
        expect_equal "$(wc -l <err)" 1
    done <<'END'
-I 1|-I 1: give a number from 10 to
-C 0,3-1|-C 0,3-1: give CPUs
-C 99999|-C 99999: give CPUs below
-p 12,,3|-p 12,,3: give ids
-t 0|-t 0: give ids
-p 1 -p 2|-p 2: give one list
-t 1 -t 2|-t 2: give one list
-C 0 -C 1|-C 1: give one list
-a -p 1|-p 1: -p and -t conflict with -a
-j|-j: -x conflicts with -j
-a -A --per-core|--per-core: conflicts
-r 2 -I 100|-I conflicts with --timeout and -r
-G a,b|-G a,b: give an event
END
    [ ! -e started ] || fail "the program was started"
}

failures_leave_earlier_results_alone() {
    need_events
    echo earlier >kept
    mkdir folder
    touch plain
    printf '#!/no/such/shell\n' >script && chmod +x script
    sh -c 'echo $$' >gone
    while IFS='|' read -r arguments text; do
        # shellcheck disable=SC2086
        expect_status 1 "$PERFLET" stat record -o kept $arguments
        expect_match err "$text"
        expect_equal "$(wc -l <err) $(cat kept*)" '1 earlier'
    done <<END
no-such-program|cannot run 'no-such-program': No such file
./folder|cannot run './folder': Is a directory
./plain|cannot run './plain': Permission denied
./script|cannot run './script': .*interpreter
-p $(cat gone)|no process $(cat gone) is running
-t $(cat gone)|no thread $(cat gone) is running
-C 1023 true|CPU 1023 is offline or absent
END
    expect_status 1 count -o folder/no/table touch started
    expect_match err 'cannot write folder/no/table'
    [ ! -e started ] || fail "the program was started"
    expect_status 1 count -o /dev/full true
    expect_match err 'cannot write the table'
}

too_many_threads_are_refused() {
    start_workers 1 1100
    expect_status 1 count -p "$workers" true
    expect_match err 'more than 1024 threads'
}

a_delay_outlasting_the_program_counts_nothing() {
    need_events
    expect_status 0 count -D 600000 "$FAULTS" 1000
    expect_match err '^<not counted>,'
    expect_status 0 count -D 10 sh -c "sleep 0.3; '$FAULTS' 1000"
    expect_near "$(field err page-faults 1)" 1200 200
}

program_inherits_our_signals_and_descriptors() {
    need_events
    show='grep -E "^Sig(Blk|Ign)" /proc/self/status; ls /proc/self/fd'
    trap '' HUP
    sh -c "$show" >wanted
    "$PERFLET" stat record -o capture sh -c "$show" >got
    cmp wanted got
    # shellcheck disable=SC2016
    expect_status 137 count sh -c 'kill -KILL $$'
}

each_stop_signal_gives_a_table_and_a_whole_capture() {
    need_events
    for signal in INT TERM HUP; do
        expect_status 143 "$PERFLET" stat record -o capture sh -c "kill -$signal \$PPID; exec sleep 600"
        expect_match err 'seconds user'
        "$HOST" stat report -i capture 2>&1 | cmp - err
    done
}

nohup_is_honoured() {
    need_events
    trap '' HUP
    # shellcheck disable=SC2016
    expect_status 0 count sh -c 'kill -HUP $PPID; sleep 0.05; exec "$FAULTS" 1000'
    expect_near "$(field err page-faults 1)" 1300 300
}

an_interrupted_run_stays_out_of_the_mean() {
    need_events
    # shellcheck disable=SC2016
    expect_status 143 "$PERFLET" stat -r 9 -e page-faults sh -c \
        'echo >>runs; [ "$(wc -l <runs)" = 3 ] && kill $PPID && exec sleep 600; "$FAULTS" 9000'
    expect_match err '\(2 runs\)'
    expect_match err '^ +9[0-9]{3} +page-faults'
}

endless_repeats_print_each_run() {
    need_events
    # shellcheck disable=SC2016
    expect_status 143 count -r 0 sh -c 'echo >>runs; [ "$(wc -l <runs)" != 3 ] || { kill $PPID; exec sleep 600; }'
    expect_equal "$(grep -c page-faults err)" 3
}

an_attached_run_ends_with_its_process() {
    need_events
    # Its parent never waits for it, so it stays a zombie.
    mkfifo started
    sh -c 'sleep 0.3 & echo $! >started; exec sleep 600' &
    parent=$!
    count -p "$(cat started)" 2>err || true
    kill "$parent"
    expect_match err ',page-faults'
}

intervals_do_not_drift() {
    need_events
    start_workers 1 1
    expect_status 0 count -I 10 --interval-count 60 -p "$workers"
    # However late a loaded machine wakes us, no two readings fall in one slot. Drift would spread
    # them evenly over their slots, the last of them too.
    awk -F, '{ slot = int($1 * 100); if (slot <= last) exit 1; last = slot }
        NR > 40 && $1 * 100 - slot < 0.2 { prompt++ } END { exit !prompt }' err || fail "$(cat err)"
}

run_cases mistakes_name_the_offending_text failures_leave_earlier_results_alone \
    too_many_threads_are_refused a_delay_outlasting_the_program_counts_nothing \
    program_inherits_our_signals_and_descriptors each_stop_signal_gives_a_table_and_a_whole_capture \
    nohup_is_honoured an_interrupted_run_stays_out_of_the_mean endless_repeats_print_each_run \
    an_attached_run_ends_with_its_process intervals_do_not_drift
