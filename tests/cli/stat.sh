#!/bin/sh
# What `stat` has in common with perf's: tests/peers/stat_same_cases.sh runs them on perf.
. tests/lib.sh
. tests/support/stat.sh

# Without privilege, both add this to each name.
U='(:u)?'
# What starting a program costs, at most, in page faults.
START=200

default_table() {
    need_events
    expect_status 0 "$PERFLET" stat "$FAULTS" 1000
    [ ! -s out ] || fail "the table went to standard output"
    expect_equal "$(sed -n 2p err)" " Performance counter stats for '$FAULTS 1000':"
    expect_match err "^ +[0-9]+\.[0-9]{2} msec task-clock$U +# +[0-9]\.[0-9]{3} CPUs utilized {10}$"
    expect_match err "^ {14}1[0-9]{3} {6}page-faults$U +# [ 0-9]{4}\.[0-9]{3} [KM]/sec +$"
    for event in context-switches cpu-migrations cycles instructions branches branch-misses; do
        expect_match err "^ *([0-9]+|<not supported>|<not counted>) {6}$event$U "
    done
    for time in 'time elapsed' user sys; do
        expect_match err "^ {6,7}[0-9]+\.[0-9]{9} seconds $time$"
    done
    expect_equal "$(awk '/task-clock/ { print index($0, "#") }' err)" 58
}

separated_values() {
    need_events
    expect_status 0 "$PERFLET" stat -x, -e task-clock,page-faults "$FAULTS" 5000
    expect_equal "$(wc -l <err)" 2
    expect_match err "^[0-9]+\.[0-9]{2},msec,task-clock$U,[0-9]+,100\.00,[0-9]\.[0-9]{3},CPUs utilized$"
    expect_match err "^[0-9]+,,page-faults$U,[0-9]+,100\.00,[0-9]+\.[0-9]{3},[KM]/sec$"
    expect_near "$(field err page-faults 1)" $((5000 + START / 2)) $((START / 2))
    expect_status 0 "$PERFLET" stat -x '\t' -e page-faults true
    expect_match err "^[0-9]+		page-faults$U	"
}

json_lines() {
    need_events
    expect_status 0 "$PERFLET" stat -j -e task-clock true
    expect_match err '^\{"counter-value" : "[0-9]+\.[0-9]{6}", "unit" : "msec", "event" : "task-clock(:u)?", "event-runtime" : [0-9]+, "pcnt-running" : 100\.00, "metric-value" : [0-9]+\.[0-9]{6}, "metric-unit" : "CPUs utilized"\}$'
}

detail_adds_cache_events() {
    need_events
    expect_status 0 "$PERFLET" stat -x, -d -e page-faults true
    expect_equal "$(field err . 3 | sed 's/:u//' | xargs)" \
        'page-faults L1-dcache-loads L1-dcache-load-misses LLC-loads LLC-load-misses'
    expect_status 0 "$PERFLET" stat -x, -ddd -e page-faults true
    expect_equal "$(wc -l <err)" 13
}

groups_count_together() {
    need_events
    expect_status 0 "$PERFLET" stat -x, -e '{page-faults,minor-faults}' "$FAULTS" 1000
    expect_near "$(field err minor-faults 1)" $((1000 + START / 2)) $((START / 2))
    expect_equal "$(field err minor-faults 4)" "$(field err page-faults 4)"
}

children_count_unless_told_not_to() {
    need_events
    expect_status 0 "$PERFLET" stat -x, -e page-faults sh -c "'$FAULTS' 3000; '$FAULTS' 3000; true"
    expect_near "$(field err page-faults 1)" $((6000 + 2 * START)) $((2 * START))
    expect_status 0 "$PERFLET" stat -x, -i -e page-faults sh -c "'$FAULTS' 3000; true"
    expect_near "$(field err page-faults 1)" "$START" "$START"
}

program_keeps_its_output_and_status() {
    need_events
    expect_status 7 "$PERFLET" stat -e page-faults sh -c 'echo hello; exit 7'
    expect_equal "$(cat out)" hello
}

repeats_show_their_variation() {
    need_events
    expect_status 0 "$PERFLET" stat -r 3 -e task-clock sh -c 'echo run'
    expect_equal "$(xargs <out)" 'run run run'
    expect_match err " \(3 runs\):$"
    expect_match err 'CPUs utilized {12}\( \+-[ 0-9]{3}\.[0-9]{2}% \)$'
    expect_match err '^ +[0-9.]+ \+- [0-9.]+ seconds time elapsed  \( \+-[ 0-9]{3}\.[0-9]{2}% \)$'
    expect_status 0 "$PERFLET" stat -r 3 -x, -e page-faults "$FAULTS" 2000
    expect_match err "^2[0-9]{3},,page-faults$U,[0-9]\.[0-9]{2}%,[0-9]+,100\.00,,$"
}

intervals_add_up() {
    need_events
    expect_status 0 "$PERFLET" stat -I 20 -x, -e page-faults sh -c "'$FAULTS' 3000; sleep 0.1; '$FAULTS' 3000"
    expect_no_match err '^[^ ]'
    expect_match err "^ {4,5}[0-9]+\.[0-9]{9},[0-9]+,,page-faults$U,"
    expect_near "$(awk -F, '{ sum += $2 } END { print sum }' err)" $((6000 + 3 * START)) $((3 * START))
}

interval_count_ends_an_attached_run() {
    need_events
    start_workers 1 1
    expect_status 0 "$PERFLET" stat -I 10 --interval-count 3 -e page-faults -p "$workers"
    expect_equal "$(head -n 1 err)" '#           time             counts unit events'
    expect_equal "$(grep -c page-faults err)" 3
}

timeout_ends_the_program() {
    need_events
    expect_status 0 "$PERFLET" stat --timeout 100 -e page-faults sleep 600
    expect_near "$(awk '/elapsed/ { print $1 }' err)" 100.1 100
}

delay_leaves_the_start_out() {
    need_events
    start_workers 1 1
    expect_status 0 "$PERFLET" stat -D 50 --timeout 100 -x, -e page-faults -p "$workers"
    expect_match err "^(<not counted>|0),,page-faults$U,"
}

processes_and_threads_attach() {
    need_events
    start_workers 1000 3
    expect_status 0 "$PERFLET" stat -e page-faults -p "$workers" sh -c "$ONE_ROUND"
    expect_match err "^ Performance counter stats for process id '$workers':$"
    expect_near "$(awk '/page-faults/ { print $1 }' err)" 6000 30
    expect_no_match err 'seconds user'

    expect_status 0 "$PERFLET" stat --per-thread -x, -e page-faults -p "$workers" sh -c "$ONE_ROUND"
    expect_equal "$(cut -d- -f1 err | xargs)" 'worker3 worker2 worker1 faults'
    expect_near "$(field err ^worker2 2)" 2000 10
    thread=$(field err ^worker2 1 | cut -d- -f2)

    expect_status 0 "$PERFLET" stat --per-thread -e page-faults -t "$thread" sh -c "$ONE_ROUND"
    expect_match err "^ Performance counter stats for thread id '$thread':$"
    expect_match err "^$(printf '%16s-%-8s %15s' worker2 "$thread" 2)00[0-9] {6}page-faults"
}

output_file_is_replaced_or_appended() {
    need_events
    "$PERFLET" stat -o table -x, -e page-faults true
    TZ=UTC expect_status 0 "$PERFLET" stat -o table -x, -e minor-faults true
    [ ! -s err ] || fail "the table went to standard error too"
    expect_near "$(date -u -d "$(sed -n '1s/^# started on //p' table)" +%s)" "$(date +%s)" 600
    "$PERFLET" stat -o table --append -x, -e major-faults true
    expect_equal "$(field table , 3 | sed 's/:u//' | xargs)" 'minor-faults major-faults'
    expect_equal "$(wc -l <table)" 6
}

wrong_calls_never_start_the_program() {
    for options in '-e no-such-event' '--interval-count 2' '-I 100 --timeout 100' '--timeout 5' \
        -A --per-core --per-thread '-C x' '-p x' '-G nowhere'; do
        # shellcheck disable=SC2086
        if "$PERFLET" stat $options touch started 2>err; then fail "$options was accepted"; fi
        [ -s err ] || fail "$options gave no message"
        [ ! -e started ] || fail "$options started the program"
    done
}

a_null_run_gives_only_times() {
    need_events
    expect_status 0 "$PERFLET" stat -n -B true
    expect_equal "$(sed -n 4p err | tr -d ' 0-9.')" secondstimeelapsed
    expect_no_match err 'clock|faults'
}

run_cases a_null_run_gives_only_times default_table separated_values json_lines detail_adds_cache_events groups_count_together \
    children_count_unless_told_not_to program_keeps_its_output_and_status \
    repeats_show_their_variation intervals_add_up interval_count_ends_an_attached_run \
    timeout_ends_the_program delay_leaves_the_start_out processes_and_threads_attach \
    output_file_is_replaced_or_appended wrong_calls_never_start_the_program
