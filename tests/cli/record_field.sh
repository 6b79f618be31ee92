#!/bin/sh
# The recorder under trouble, over long runs, and on time spent waiting.
. tests/lib.sh
. tests/record/lib.sh

waits_are_within_five_percent() {
    need_kernel_names
    "$PERFLET" record --off-cpu -- "$WORKLOADS/waits" >truth
    "$HOST" export --format folded --event off-cpu -o blocked
    "$HOST" export --format folded --event runnable -o runnable || : >runnable
    cat blocked runnable >folded
    while read -r function nanoseconds; do
        expect_near "$(weight ";main;$function;")" "$nanoseconds" $((nanoseconds / 20))
    done <truth
    expect_equal "$(wc -l <truth)" 2
}

kernel_symbols_have_their_true_places() {
    need_kernel_names
    "$PERFLET" record -F 3989 --call-graph fp -- dd if=/dev/urandom of=/dev/null bs=512 count=40000
    "$TOOLS/dump_records" perflet.data | awk '$1 == "symbol" { print $4, $11 }' | sort >carried
    awk '{ print $1, $3 }' /proc/kallsyms | sort >real
    expect_at_least "$(wc -l <carried)" 5
    expect_equal "$(comm -23 carried real)" ""
    fold perflet.data
    expect_at_least "$(share ';vfs_read' '^dd')" 20
}

each_piece_opens_alone_with_all_its_names() {
    need_kernel_names
    "$PERFLET" record -g --switch-output=signal -o piece -- sh -c "for i in 1 2; do
        dd if=/dev/urandom of=/dev/null bs=512 count=20000; sleep 0.1; kill -USR2 \$PPID; sleep 0.1
        done & '$WORKLOADS/shares' 50 periodic; wait"
    set -- piece.*
    expect_equal $# 3
    for piece in "$1" "$2"; do
        expect_equal "$(fact "$piece" complete)" true
        fold "$piece"
        expect_at_least "$(share '^dd;.*read;.*vfs_read' '^dd')" 20
        expect_no_match folded '^:|;0xffff'
    done
}

a_kill_loses_at_most_a_second() {
    need_events
    "$PERFLET" record -e cpu-clock:u -- sh -c "'$WORKLOADS/shares' 50; sleep 1.2; kill -9 \$PPID" || :
    expect_equal "$(fact perflet.data complete)" false
    fold perflet.data
    expect_near "$(weight '^shares;work_')" 50000000 15000000
}

# Whole stack copies reach a key frame quickly. The damage takes every name that was told before it.
damage_costs_only_the_span_to_the_next_key_frame() {
    need_events
    # shellcheck disable=SC2016 # by size, since small rings lose samples
    "$BUILD/tests/twin-perflet" record -e cpu-clock:u -F 9973 --call-graph dwarf -- \
        sh -c 'while "$WORKLOADS/keys" keys && [ "$(wc -c <perflet.data)" -lt 900000 ]; do :; done'
    dd if=/dev/zero of=perflet.data bs=1000 seek=1 count=99 conv=notrunc
    expect_equal "$(fact perflet.data complete)" false
    expect_at_least "$(fact perflet.data samples)" 500
    fold perflet.data
    expect_at_least "$(share '^keys;.*;main;use_keys' .)" 90
    expect_equal "$("$TOOLS/dump_records" perflet.data | grep -c "^other .* $(uname -m) \$")" 1
    expect_equal "$(fact perflet.data events)" '["cpu-clock:u"]'
    # With the magic goes the first description.
    dd if=/dev/zero of=perflet.data bs=1000 count=1 conv=notrunc
    expect_equal "$(fact perflet.data arch)" "\"$(uname -m)\""
    "$HOST" script -F event | sort -u >events
    expect_equal "$(tr -d ' ' <events)" cpu-clock:u:
    fold perflet.data
    expect_at_least "$(share '^keys;.*;main;use_keys' .)" 90
}

attached_to_an_idle_process_it_sleeps_and_writes_nothing() {
    need_events
    sleep 30 &
    idle=$!
    "$PERFLET" record -g -p "$idle" &
    trap 'kill $idle $!' EXIT
    until [ -s perflet.data ]; do sleep 0.01; done
    sleep 0.2
    hundredths() { awk '{ printf "%.0f", 100 * $1 }' /proc/uptime; }
    wake_ups() { awk '/^voluntary_ctxt/ { print $2 }' "/proc/$1/status"; }
    ticks() { awk '{ print $14 + $15 }' "/proc/$1/stat"; }
    size=$(wc -c <perflet.data) started=$(hundredths) before=$(wake_ups $!) ticks=$(ticks $!)
    sleep 3.1
    woken=$(($(wake_ups $!) - before))
    expect_at_least $((($(hundredths) - started) / 100 + 1)) "$woken"
    # One that never slept would not wake either.
    expect_at_least $((ticks + 2)) "$(ticks $!)"
    expect_equal "$(wc -c <perflet.data)" "$size"
}

run_cases waits_are_within_five_percent kernel_symbols_have_their_true_places \
    each_piece_opens_alone_with_all_its_names a_kill_loses_at_most_a_second \
    damage_costs_only_the_span_to_the_next_key_frame attached_to_an_idle_process_it_sleeps_and_writes_nothing
