# shellcheck shell=sh disable=SC2016,SC2034
# A small tmpfs: a plain recording stops before it is full, and a flight recorder never gets there.
BOARDS=aarch64
CHECKS='recording_stops_in_time a_flight_recorder_stays_within_bounds'

prepare() {
    add_program shares -O1 -g -fno-optimize-sibling-calls tests/workloads/shares.c
}

on_board() {
    mkdir small
    mount -t tmpfs -o size=128k none small
    head -c 57344 /dev/zero >small/other
    perflet record -o small/capture -F 4000 -g -- sh -c '
        until [ "$(df -k small | awk "END { print \$4 }")" -lt 68 ]; do shares 200; done
        shares 1200; touch ended' 2>err || echo $? >stop_status
    df -k small | awk 'END { print $4 }' >free_kib
    perflet record -o small/another true 2>refusal || :
    mv small/capture .
    rm small/*

    perflet record -o small/piece --switch-output=1s --switch-max-files=2 -g shares 3500
    cp -R small pieces
    umount small
}

recording_stops_in_time() {
    expect_equal "$(cat "$OUT/stop_status")" 1
    expect_match "$OUT/err" 'nearly out of space'
    expect_match "$OUT/refusal" 'nearly out of space'
    [ -f "$OUT/ended" ] || fail "the workload was cut short"
    expect_at_least "$(cat "$OUT/free_kib")" 16
    expect_equal "$(fact "$OUT/capture" complete)" true
}

a_flight_recorder_stays_within_bounds() {
    set -- "$OUT"/pieces/*
    expect_equal $# 2
    [ ! -e "$OUT/pieces/piece.000001" ] || fail "the oldest piece was kept"
    expect_equal "$(fact "$OUT/pieces" captures)" 1
    fold "$1" --sysroot "$SYSROOT"
    expect_callers
}
