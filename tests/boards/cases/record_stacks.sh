# shellcheck shell=sh disable=SC2034,SC2153,SC2154
# The stack filter on each architecture: it costs no frame, system-wide, and lets no key out.
BOARDS='x86_64 aarch64 armv7 mipsel'
CHECKS='filtered_stacks_equal_full_ones planted_keys_stay_on_the_board the_defaults_lose_nothing'

prepare() {
    make -s TARGET="$BOARD" BUILD="${perflet%/*}" "${perflet%/*}/tests/twin-perflet"
    add_file "${perflet%/*}/tests/twin-perflet"
    add_program phases --dynamic -O2 -g -fno-optimize-sibling-calls tests/workloads/phases.c
    add_program phases.so --dynamic -shared -fPIC -O2 -g tests/workloads/phases.c
    add_program keys -O2 -g tests/workloads/keys.c
}

on_board() {
    set -- thread fork signal "$BIN/phases.so" exec
    twin-perflet record -a -e cpu-clock -F 499 --call-graph dwarf -o twins -- "$BIN/phases" "$@" "$@"
    perflet record -e cpu-clock -g -o keys.data -- keys keys
}

filtered_stacks_equal_full_ones() {
    expect_twins "$OUT/twins" --sysroot "$SYSROOT" --comms phases
    fold "$OUT/twins" --sysroot "$SYSROOT"
    for function in in_thread in_child in_handler in_library after_exec; do
        expect_at_least "$(share "(;main|;thread_main);(.*;)?$function;work\$" "$function;work\$")" 95
    done
}

planted_keys_stay_on_the_board() {
    # One word in 30,000 passes by chance on a 32-bit board, and there are 8,192.
    expect_no_keys "$OUT/keys.data" "$OUT/keys" 4
}

the_defaults_lose_nothing() {
    expect_equal "$(fact "$OUT/keys.data" lost)" 0
}
