#!/bin/sh
# Time blocked and time runnable, in each output. The answers are in tests/tools/write_waits.c.
. tests/lib.sh

mkdir "$SCRATCH/set"
"$TOOLS/write_waits" "$SCRATCH/set/p" 2
SET=$SCRATCH/set

# expect_waits INPUT: by thread, since perf.data carries no symbols.
expect_waits() {
    "$HOST" report -i "$1" -q -g none --no-children --fields period,comm -t, --event off-cpu >blocked
    expect_equal "$(grep . blocked | tr '\n' ' ')" '1000000000,idler 200000000,app '
    "$HOST" report -i "$1" -q -g none --no-children --fields period,comm -t, --event runnable >queued
    expect_equal "$(grep . queued)" '30000000,app'
}

report_keeps_the_three_apart() {
    expect_waits "$SET"
    expect_status 0 "$HOST" report -i "$SET" -g none --sort sym
    expect_match out '^# Time blocked: 1.200000 s'
    expect_match out '^# Time waiting for a CPU: 0.030000 s'
    expect_status 0 "$HOST" report -i "$SET" -g none --sort sym --no-children --group
    expect_match out "events 'cycles, off-cpu, runnable'"
    expect_match out '^ *100.00% +0.00% +33.33% .* work'
    expect_match out '^ *0.00% +16.67% +66.67% .* nap'
    expect_match out '^ *0.00% +83.33% +0.00% .* lock'
}

folded_gives_one_and_names_the_others() {
    expect_status 0 "$HOST" export --format folded -i "$SET"
    expect_equal "$(cat out)" 'app;main;work 2'
    expect_match err 'are of cycles; --event also gives off-cpu, runnable$'
    expect_equal "$("$HOST" export --format folded -i "$SET" --event runnable 2>&1 | sort)" \
        'app;main;nap 20000000
app;main;work 10000000'
}

script_gives_each_wait_at_its_end() {
    expect_equal "$("$HOST" script -i "$SET" --tid 6 -F time,period,event | tr -s ' ')" \
        ' 2.400000: 1000000000 off-cpu: '
}

converted_captures_keep_the_waits() {
    for format in perf perflet; do
        "$HOST" export --format $format -i "$SET" -o file
        expect_waits file
        "$HOST" export --format $format -i "$SET" | cat >piped
        expect_waits piped
    done
}

a_capture_merges_with_its_own_export() {
    "$HOST" export --format perf -i "$SET" -o file
    expect_status 0 "$HOST" report -i file -i "$SET" -i file -g none
    expect_match out '^# Time blocked: 3.600000 s'
    expect_match out '^# Time waiting for a CPU: 0.090000 s'
}

# expect_late_wait INPUT CAPTURES: the answers are in tests/tools/write_restated.c.
expect_late_wait() {
    "$HOST" export --format perflet -i "$1" -o converted
    for input in "$1" converted; do
        expect_status 0 "$HOST" report -i "$input" --comms late --fields period,comm
        expect_match out "^# Samples: 1 +of event 'cpu-clock'"
        expect_match out '^ +100000000 +late'
        expect_status 0 "$HOST" info -i "$input"
        expect_match out "^captures +$2\$"
        expect_match out '^word_size +[48]$'
    done
}

a_restated_description_makes_up_for_any_lost_frame() {
    "$TOOLS/write_large" plain 100 2 2 5
    for lost in 0 1 3; do
        "$TOOLS/write_restated" restated $lost
        expect_late_wait restated 1
        cat plain restated >joined
        expect_late_wait joined 2
    done
    "$TOOLS/write_restated" restated 0 init
    "$HOST" export --format perflet -i plain -i restated -o both
    expect_late_wait both 2
}

run_cases report_keeps_the_three_apart folded_gives_one_and_names_the_others \
    script_gives_each_wait_at_its_end converted_captures_keep_the_waits \
    a_capture_merges_with_its_own_export a_restated_description_makes_up_for_any_lost_frame
