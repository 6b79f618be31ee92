# shellcheck shell=sh disable=SC2034
# Stack copies from real kernels: stripped, optimised programs with known callers, static and dynamic,
# built with -g or with nothing to unwind by.
CHECKS='unwinds_with_debug_information unwinds_without_tables unwinds_without_symbols'

prepare() {
    . tests/unwind/lib.sh
    add_program described --dynamic -O2 -g tests/workloads/frames.c
    # shellcheck disable=SC2086
    add_program plain -Os $NO_TABLES tests/workloads/frames.c
}

on_board() {
    for program in described plain; do
        perflet record -g -e cpu-clock -o $program.data -- $program 8000
    done
}

unwinds_with_debug_information() {
    . "$ROOT/tests/unwind/lib.sh"
    judge 99 "$OUT/described.data" "$SYSROOT" "$SYSROOT"
}

unwinds_without_tables() {
    . "$ROOT/tests/unwind/lib.sh"
    judge 99 "$OUT/plain.data" "$SYSROOT" "$SYSROOT"
}

unwinds_without_symbols() {
    . "$ROOT/tests/unwind/lib.sh"
    mkdir -p "bare$BIN"
    llvm-strip --strip-sections "$SYSROOT$BIN/plain" -o "bare$BIN/plain"
    judge 99 "$OUT/plain.data" bare "$SYSROOT"
}
