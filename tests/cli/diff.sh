#!/bin/sh
# diff, on constructed captures whose changes are known.
. tests/lib.sh

# capture FILE COUNT:STACK...
capture() {
    file=$1
    shift
    printf '%s\n' "$@" | awk '{
        for (i = $0 + 0; i; i--) print 0, 5000000 + ++n, 0, 7, 7, "app", 10, substr($0, index($0, ":") + 1)
    }' | "$TOOLS/write_samples" "$file" "${EVENT:-cycles}"
}

# The second build renames the program, clones a function, and triples the cost of parsing.
two_builds() {
    capture old '200:app-1:main;app-1:load;app-1:parse' '790:app-1:main;libc.so:memcpy' \
        '10:app-1:main;app-1:?a'
    capture new '790:app-2:main;libc.so:memcpy' '600:app-2:main;app-2:load;app-2:parse.isra.0' \
        '4:app-2:main;app-2:log' '6:app-2:main;libc.so:?b'
}

clones_and_unnamed_code_make_one_row_on_either_side() {
    capture split '30:app:parse.isra.0' '20:app:parse.cold' '10:app:?a' '40:app:?b'
    capture whole '50:app:parse' '50:app:?a'
    for pair in 'split whole' 'whole split'; do
        # shellcheck disable=SC2086
        expect_status 0 "$HOST" diff $pair -t , --no-children
        expect_equal "$(grep -c '^50.00%,+0.00%' out) $(grep -c '^[0-9]' out)" '2 2'
    done
}

functions_match_by_name_across_builds() {
    two_builds
    expect_status 0 "$HOST" diff old new -t ,
    expect_match out '^# Event count \(approx.\): 10000 -> 14000 \(\+40.00%\)$'
    grep '^[0-9]' out >got
    diff - got <<'END'
20.00%,+22.86%,20.00%,+22.86%,app-2,[.] parse
79.00%,-22.57%,79.00%,-22.57%,libc.so,[.] memcpy
1.00%,-1.00%,1.00%,-1.00%,app-1,[.] [unknown]
0.00%,+0.00%~,20.00%,+22.86%,app-2,[.] load
0.00%,+0.43%~,0.00%,+0.43%~,libc.so,[.] [unknown]
0.00%,+0.29%~,0.00%,+0.29%~,app-2,[.] log
0.00%,+0.00%~,100.00%,+0.00%~,app-2,[.] main
END
}

absolute_changes_leave_the_unchanged_alone() {
    two_builds
    expect_status 0 "$HOST" diff old new -t , --absolute --no-children
    expect_match out '^20.00%,\+40.00%,app-2,\[.\] parse$'
    expect_match out '^79.00%,\+0.00%~,libc.so,\[.\] memcpy$'
    expect_no_match out 'main|load'
}

namesakes_in_shared_files_stay_apart() {
    capture old 500:app:init 500:lib:init
    capture new 100:app:init 900:lib:init
    expect_status 0 "$HOST" diff old new -t , --no-children
    expect_match out '^50.00%,-40.00%,app,'
    expect_match out '^50.00%,\+40.00%,lib,'
}

# Ten points are 1.4 standard errors with 100 samples a side, and 4.5 with 1,000.
noise_depends_on_the_number_of_samples() {
    capture old 50:app:a 50:app:b
    capture new 60:app:a 40:app:b
    expect_status 0 "$HOST" diff old new --fail-above 5
    expect_match out ' \+10.00%~ .* a$'
    capture old 500:app:a 500:app:b
    capture new 600:app:a 400:app:b
    expect_status 1 "$HOST" diff old new --fail-above 5
    expect_match out ' \+10.00%  .* a$'
    expect_match err 'self overhead of \[.\] a grew by 10.00 points, more than 5$'
    expect_status 0 "$HOST" diff old new --fail-above 11
}

a_slowdown_spread_over_callees_fails_too() {
    capture old '200:app:f;app:a' '200:app:f;app:b' 1600:app:g
    capture new '400:app:f;app:a' '400:app:f;app:b' 1200:app:g
    expect_status 1 "$HOST" diff old new --fail-above 15
    expect_match err 'accumulated overhead of \[.\] f grew by 20.00 points'
    expect_status 0 "$HOST" diff old new --fail-above 15 --no-children
    capture new '400:app:f;app:a' '400:app:f;app:b' 3200:app:g
    expect_status 0 "$HOST" diff old new --fail-above 1
    expect_status 1 "$HOST" diff old new --fail-above 90 --absolute
}

the_last_two_recordings_are_the_default() {
    capture perflet.data.old 500:app:a
    capture perflet.data 500:app:b
    expect_status 0 "$HOST" diff -t , --no-children
    expect_match out '^100.00%,-100.00%,app,\[.\] a$'
}

counts_are_compared_event_by_event() {
    need_events
    "$PERFLET" stat record -o old -r 3 -e page-faults,task-clock -- true 2>/dev/null
    "$PERFLET" stat record -o new -r 3 -e page-faults,cs -- \
        dd if=/dev/zero of=/dev/null bs=16777216 count=1 2>/dev/null
    before=$("$HOST" stat report -i old -x , | awk -F , '/page-faults/ { print $1 }')
    after=$("$HOST" stat report -i new -x , | awk -F , '/page-faults/ { print $1 }')
    expect_status 0 "$HOST" diff old new -t ,
    expect_near "$(awk -F , '/page-faults/ { print $1 }' out)" "$before" 1
    expect_near "$(awk -F , '/page-faults/ { print $2 }' out)" "$after" 1
    expect_near "$(awk -F , -v a="$before" '/page-faults/ { print a * (1 + $4 / 100) }' out)" \
        "$after" $((after / 20))
    expect_match out '^[0-9.]+,<not counted>,msec,,task-clock'
    expect_match out ',elapsed$'
    event=$(awk -F , '/page-faults/ { print $5 }' out)
    expect_status 1 "$HOST" diff old new --event "$event" --fail-above 10
    expect_match err 'page-faults.* grew by'
    expect_status 0 "$HOST" diff new old --event "$event" --fail-above 10
    expect_status 0 "$HOST" diff old old --fail-above 0
    expect_match out '\+0.00%~  page-faults'
    capture samples 5:app:a
    expect_status 1 "$HOST" diff old samples
    expect_match err 'samples: it holds no counts'
}

bad_input_is_named() {
    capture old 5:app:a
    EVENT=cpu-clock capture new 5:app:a
    expect_status 1 "$HOST" diff old new
    expect_match err 'share no event: old has cycles and new has cpu-clock'
    EVENT=cycles:pp capture new 5:app:a
    expect_status 0 "$HOST" diff old new
    expect_match err 'comparing cycles with cycles:pp'
    expect_status 2 "$HOST" diff old
    expect_match err 'two captures'
    expect_status 1 "$HOST" diff old missing
    expect_match err missing
    expect_status 1 "$HOST" diff old old --symbols b
    expect_match err 'the capture has a$'
    expect_status 2 "$HOST" diff old old --sort pid
    expect_match err 'the keys are comm cpu'
}

run_cases clones_and_unnamed_code_make_one_row_on_either_side \
    functions_match_by_name_across_builds absolute_changes_leave_the_unchanged_alone \
    namesakes_in_shared_files_stay_apart noise_depends_on_the_number_of_samples \
    a_slowdown_spread_over_callees_fails_too the_last_two_recordings_are_the_default \
    counts_are_compared_event_by_event bad_input_is_named
