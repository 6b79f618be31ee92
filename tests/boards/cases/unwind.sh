# shellcheck shell=sh disable=SC2034,SC2086
# Stack copies from real kernels: stripped, optimised programs with known callers, static and dynamic,
# built with -g or with nothing to unwind by.
CHECKS='unwinds_with_debug_information unwinds_without_tables unwinds_without_symbols joins_the_kernels_chain'
case $BOARD in x86_64 | aarch64 | mipsel) CHECKS="$CHECKS unwinds_the_other_instruction_set" ;; esac
[ "$BOARD" != aarch64 ] || CHECKS="$CHECKS restores_a_leafs_caller"

add_other() {
    "$@" -Os $NO_TABLES -D_GNU_SOURCE tests/workloads/frames.c -o "$SYSROOT$BIN/other"
    strip "$SYSROOT$BIN/other" -o "$IMAGE$BIN/other"
}

prepare() {
    . tests/unwind/lib.sh
    add_program described --dynamic -O2 -g tests/workloads/frames.c
    add_program plain -Os $NO_TABLES tests/workloads/frames.c
    case $BOARD in
    x86_64) add_other toolchains/cc i386 ;;
    mipsel) add_other mipsel-linux-gnu-gcc -static -mips16 -minterlink-mips16 ;;
    aarch64)
        add_other toolchains/cc armv7
        add_program linked -O2 -fno-omit-frame-pointer -momit-leaf-frame-pointer tests/workloads/frames.c
        ;;
    esac
}

on_board() {
    # s390 copies no stack during a context switch, and the load here decides how many samples hit one.
    if [ "$BOARD" = s390x ]; then event=cpu-clock:u rounds=6000; else event=cpu-clock rounds=15000; fi
    for program in described plain other; do
        [ ! -f $BIN/$program ] || perflet record -g -e $event -o $program.data -- $program $rounds
    done
    perflet record -g -e cpu-clock -o joined.data -- plain 4000
    [ ! -f $BIN/linked ] || perflet record --call-graph fp -e cpu-clock -o linked.data -- linked 6000
}

judge_program() {
    . "$ROOT/tests/unwind/lib.sh"
    judge 99 "$OUT/$1.data" "${2:-$SYSROOT}" "$SYSROOT"
}

unwinds_with_debug_information() {
    judge_program described
}

unwinds_without_tables() {
    judge_program plain
}

unwinds_without_symbols() {
    mkdir -p "bare$BIN"
    llvm-strip --strip-sections "$SYSROOT$BIN/plain" -o "bare$BIN/plain"
    judge_program plain bare
}

# A 32-bit task on a 64-bit kernel, or MIPS16.
unwinds_the_other_instruction_set() {
    judge_program other
}

joins_the_kernels_chain() {
    "$HOST" script -i "$OUT/joined.data" --sysroot "$SYSROOT" |
        awk 'BEGIN { RS = "" } /kernel.kallsyms.*in_(library|signal).*in_round/ { found = 1 } END { exit !found }'
}

restores_a_leafs_caller() {
    "$TOOLS/unwind_stacks" "$OUT/linked.data" "$SYSROOT" "$SYSROOT" | grep 'in_wait+[0-9a-f]*$' >stacks
    expect_equal "$(grep -vc ';in_signal+[0-9a-f]*;in_wait' stacks)" 0
}
