#!/bin/sh
# Unwinds register and stack snapshots taken under qemu-user, for every instruction set, from the
# output of both compilers. Each is judged with symbols and again with none.
. tests/lib.sh
. tests/unwind/lib.sh

# uname's machine, then PERF_NUMBER:OFFSET in a ucontext_t for pc, sp and the other registers.
context_of() {
    case $1 in
    i386) echo i686 8:76 7:48 6:44 1:52 ;;
    aarch64) echo aarch64 32:440 31:432 30:424 29:416 ;;
    arm*) echo armv7l 15:92 13:84 14:88 12:80 11:76 7:60 6:56 5:52 4:48 3:44 2:40 ;;
    mipsel) echo mips 0:32 29:272 31:288 30:280 17:176 ;;
    mips) echo mips 0:36 29:276 31:292 30:284 17:180 ;;
    riscv64) echo riscv64 0:176 2:192 1:184 8:240 5:216 ;;
    powerpc) echo ppc 32:320 1:196 36:336 31:316 30:312 11:236 12:240 0:192 ;;
    powerpc64le) echo ppc64le 32:488 1:240 36:520 31:480 30:472 11:320 12:328 0:232 ;;
    s390x) echo s390x 33:48 15:176 14:168 11:144 ;;
    esac
}

# snapshots TARGET LIBRARIES COMPILER...: LIBRARIES is the root of a dynamic program's.
snapshots() {
    # shellcheck source=toolchains/targets/x86_64
    . "$ROOT/toolchains/targets/$1"
    context=$(context_of "$1") libraries=$2
    shift 2
    need "$1" "${qemu%% *}" llvm-strip
    sp=${context#* * *:}
    # qemu lays out this target's signal frames 16 bytes away from where Linux does.
    EXCUSED=
    [ "${context%% *}" != ppc64le ] || EXCUSED='^[^;]*;trampoline'
    mkdir named bare
    "$@" -D_GNU_SOURCE -DSP_AT="${sp%% *}" -I"$ROOT" -pthread "$ROOT/tests/workloads/frames.c" \
        "$ROOT/tests/unwind/snapshot.c" -o named/frames
    llvm-strip named/frames -o bare/frames
    # One instruction at a time, or signals arrive only between blocks.
    # shellcheck disable=SC2086
    timeout -s KILL 120 ${QEMU:-$qemu} -singlestep -L "$libraries" -E LD_LIBRARY_PATH=/lib bare/frames "100"
    # shellcheck disable=SC2086
    "$TOOLS/unwind_snapshots" $context
    for root in named bare; do
        cp trampoline $root
        awk '$4 ~ /^\/lib/ { print $4 }' maps | while read -r library; do
            install -D "$libraries$library" "$root$library"
        done
        judge 95 perflet.data $root named 'leaf alloca large_frame thread'
    done
    [ -n "$EXCUSED" ] || expect_match stacks '^whole;.*in_signal.*handler'
}

# shellcheck disable=SC2086
with_clang() {
    target=$1
    shift
    "$ROOT/toolchains/cc" "$target" --version >/dev/null || skip "no cross toolchain"
    snapshots "$target" / "$ROOT/toolchains/cc" "$target" $NO_TABLES "$@"
}

# shellcheck disable=SC2086
with_gcc() {
    target=$1 triple=$2
    shift 2
    snapshots "$target" "/usr/$triple" "$triple-gcc" $NO_TABLES "$@"
}

clang_i386() { with_clang i386 -Os; }
clang_aarch64() { with_clang aarch64 -O2; }
clang_aarch64_outlined() { with_clang aarch64 -Oz; }
clang_thumb() { with_clang armv7 -Os; }
clang_thumb_with_debug_frame() { with_clang armv7 -O2 -g; }
clang_armv5() { with_clang armv5 -O2; }
clang_big_endian_mips() { with_clang mips -O2; }
clang_riscv64() { with_clang riscv64 -Os; }
clang_powerpc() { with_clang powerpc -O2; }
clang_powerpc64le() { with_clang powerpc64le -Os; }
clang_s390x() { with_clang s390x -O2; }
gcc_i386() { with_gcc i386 i686-linux-gnu -O2; }
gcc_signed_returns() {
    QEMU='qemu-aarch64-static -cpu max,pauth-impdef=on'
    with_gcc aarch64 aarch64-linux-gnu -Os -mbranch-protection=standard
}
gcc_thumb() { with_gcc armv7 arm-linux-gnueabihf -O2; }
gcc_arm_with_exidx() { with_gcc armv7 arm-linux-gnueabihf -Os -marm -funwind-tables; }
gcc_mips32() { QEMU='qemu-mipsel-static' && with_gcc mipsel mipsel-linux-gnu -O2; }
gcc_mips16() { QEMU='qemu-mipsel-static' && with_gcc mipsel mipsel-linux-gnu -Os -mips16 -minterlink-mips16; }
gcc_riscv64() { with_gcc riscv64 riscv64-linux-gnu -O2; }
gcc_powerpc() { with_gcc powerpc powerpc-linux-gnu -Os; }
gcc_powerpc64le() { with_gcc powerpc64le powerpc64le-linux-gnu -O2; }
gcc_s390x() { with_gcc s390x s390x-linux-gnu -Os; }

run_cases clang_i386 clang_aarch64 clang_aarch64_outlined clang_thumb clang_thumb_with_debug_frame clang_armv5 \
    clang_big_endian_mips clang_riscv64 clang_powerpc clang_powerpc64le clang_s390x gcc_i386 \
    gcc_signed_returns gcc_thumb gcc_arm_with_exidx gcc_mips32 gcc_mips16 gcc_riscv64 gcc_powerpc \
    gcc_powerpc64le gcc_s390x
