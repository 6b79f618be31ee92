# shellcheck shell=sh disable=SC2034
# Armour over a real tty, while the kernel and the workload print on it too.
BOARDS='armv7 mipsel'
CHECKS='the_console_log_holds_both_captures'

prepare() {
    add_program shares -O1 -g -fno-optimize-sibling-calls tests/workloads/shares.c
}

on_board() {
    (while :; do echo '<2>eth0: link is down' >/dev/kmsg && usleep 30000; done) 2>/dev/null &
    perflet record --armor -a -g -F 499 -- sh -c 'echo begun; shares 1000' >/dev/console 2>first
    perflet record --armor -o /dev/console -g shares 300 2>second
    kill $!
    if perflet record -o - true >/dev/console 2>refusal; then false; fi
}

the_console_log_holds_both_captures() {
    log=$OUT/console.log
    expect_match "$log" 'eth0: link is down'
    expect_match "$OUT/refusal" 'terminal'
    expect_equal "$(fact "$log" captures) $(fact "$log" complete)" "2 true"
    expect_equal "$(fact "$log" samples)" \
        $(($(summary_count "$OUT/first" samples) + $(summary_count "$OUT/second" samples)))
    fold "$log" --sysroot "$SYSROOT"
    expect_callers
}
