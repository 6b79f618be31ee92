# shellcheck shell=sh disable=SC2034
# A storm of forks and execs, system-wide, with pids reused. The soak is the same for ten minutes:
#     STORM_SECONDS=600 TIMEOUT=1200 make test-boards BOARD=armv7 CASE=record_storm
BOARDS='x86_64 armv7'
CHECKS='every_exec_is_sampled_under_its_own_name every_sample_has_a_name memory_and_descriptors_are_flat'

prepare() {
    echo "${STORM_SECONDS:-2}" >"$IMAGE$BIN/seconds"
}

storm() {
    rounds=0
    while [ ! -e /tmp/calm ]; do
        /bin/echo | /bin/cat >/dev/null
        /bin/true
        rounds=$((rounds + 1))
    done
    echo "$rounds" >"rounds.$1"
}

measure() {
    set -- "/proc/$recorder/fd/"*
    echo $# "$(awk '/^RssAnon/ { print $2 }' "/proc/$recorder/status")" >>usage
}

on_board() {
    set +x
    read -r seconds <"$BIN/seconds"
    most_pids=$(cat /proc/sys/kernel/pid_max)
    echo 400 >/proc/sys/kernel/pid_max
    perflet record -a --call-graph fp -e cpu-clock,sched:sched_process_exec &
    recorder=$!
    # No sleep here: a process that ends just as the recorder starts is gone before /proc is read.
    until [ -s perflet.data ]; do :; done
    storm 1 &
    first=$!
    storm 2 &
    for half in 1 2; do
        sleep $((seconds / 2))
        measure
    done
    touch /tmp/calm
    wait $first $!
    kill $recorder
    wait $recorder
    echo "$most_pids" >/proc/sys/kernel/pid_max
}

every_exec_is_sampled_under_its_own_name() {
    expect_equal "$(fact "$OUT/perflet.data" lost)" 0
    "$HOST" script -i "$OUT/perflet.data" -F comm,event,trace | grep sched_process_exec >execs
    rounds=$(cat "$OUT"/rounds.* | awk '{ sum += $1 } END { print sum }')
    expect_at_least "$rounds" 2
    for name in echo cat true; do
        expect_equal "$(grep -cE "^ *$name .*filename=/bin/$name " execs)" "$rounds"
    done
}

# The kernel no longer says whose they are once a process has been reaped.
every_sample_has_a_name() {
    "$HOST" report -i "$OUT/perflet.data" --sort comm --no-children -g none >table
    expect_match table ' cat'
    expect_no_match table ' :[0-9]'
}

# Until its tables have filled, which takes a minute, the recorder's memory may still grow.
memory_and_descriptors_are_flat() {
    { read -r descriptors_before kib_before && read -r descriptors kib; } <"$OUT/usage"
    expect_near "$descriptors" "$descriptors_before" 2 # /proc files may be open at that moment
    expect_near "$kib" 0 900
    [ "${STORM_SECONDS:-2}" -lt 300 ] || expect_near "$kib" "$kib_before" 32
}
