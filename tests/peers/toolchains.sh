#!/bin/sh
# Board builds with the project's toolchain, and with a user's own.
. tests/lib.sh
. tests/record/lib.sh
unset TARGET CC CFLAGS LDFLAGS

need_toolchain() {
    reason=$("$ROOT/toolchains/cc" armv7 -dumpmachine 2>&1) || skip "$reason"
}

# A compiler named PREFIXgcc that claims this triple.
pretend_compiler() {
    # shellcheck disable=SC2016
    printf '#!/bin/sh\ncase " $* " in *" -dumpmachine "*) echo %s ;; *) exec cc "$@" ;; esac\n' "$1" >"$1-gcc"
    chmod +x "$1-gcc"
}

a_build_is_static_stripped_and_the_same_anywhere() {
    need_toolchain
    need readelf
    make -s -j2 -C "$ROOT" TARGET=armv7 BUILD="${BUILD%/*}/armv7"
    (cd "$ROOT" && cp -R Makefile arch core platform tests toolchains "$OLDPWD")
    TZ=Asia/Tokyo make -s -j2 TARGET=armv7 BUILD=elsewhere
    cmp elsewhere/perflet "${BUILD%/*}/armv7/perflet"
    readelf -lS elsewhere/perflet >headers
    expect_match headers 'LOAD'
    expect_no_match headers 'INTERP|DYNAMIC|symtab|debug'
}

three_targets_need_no_fpu() {
    need_toolchain
    need readelf
    echo 'int main(int count, char **unused) { return (int)(count * 1.5); }' >real.c
    for target in armv5 mips mipsel; do
        "$ROOT/toolchains/cc" $target real.c -o real
        readelf -hA real >headers
        expect_match headers '[Ss]oft.float'
        expect_no_match headers 'Tag_FP_arch|Hard float'
    done
}

the_compiler_chooses_the_arch_folder() {
    for pair in i586-poky-linux:x86 armeb-linux-uclibcgnueabi:arm aarch64_be-linux-gnu:aarch64 \
        mips64el-openwrt-linux-musl:mips riscv32-linux-gnu:riscv powerpc64-linux-gnu:powerpc \
        arc-linux-uclibc:generic; do
        pretend_compiler "${pair%:*}"
        make -n -C "$ROOT" ARCH=arm64 CROSS_COMPILE="$PWD/${pair%:*}-" >commands
        expect_match commands "^$PWD/${pair%:*}-gcc .* -Iarch/${pair#*:} .* -o build/${pair%:*}/perflet"
    done
    expect_status 2 make -n -C "$ROOT" TARGET=armv7 CC="$PWD/i586-poky-linux-gcc"
    expect_match err "does not compile for armv7"
    expect_status 2 make -n -C "$ROOT" TARGET=vax
    expect_match err "choose from: aarch64"
}

# compiles COUNT MAKE-ARGUMENT...: that make compiles core/text.c so many times.
compiles() {
    count=$1
    shift
    make -C "$ROOT" BUILD="$PWD/own" "$PWD/own/board/core/text.o" "$@" >commands
    expect_equal "$(grep -c ' -c core/text.c' commands)" "$count"
}

other_flags_rebuild_but_not_for_an_install() {
    compiles 1
    compiles 0
    compiles 1 CPPFLAGS="-DWORD='\"a b\"'"
    compiles 0 CPPFLAGS="-DWORD='\"a b\"'"
    compiles 0 -n install-board
    compiles 1
}

a_cpu_with_no_folder_counts_and_samples() {
    need_events
    pretend_compiler xtensa-linux
    make -s -j2 -C "$ROOT" CROSS_COMPILE="$PWD/xtensa-linux-" BUILD="$PWD/own" CFLAGS=-O0
    own/perflet stat -x , -e page-faults true 2>counted
    expect_at_least "$(cut -d , -f 1 counted)" 10
    own/perflet record -g -F 4000 -- "$WORKLOADS/shares" 500
    fold perflet.data
    expect_shares 3
    expect_callers
}

run_cases a_build_is_static_stripped_and_the_same_anywhere three_targets_need_no_fpu \
    the_compiler_chooses_the_arch_folder other_flags_rebuild_but_not_for_an_install \
    a_cpu_with_no_folder_counts_and_samples
