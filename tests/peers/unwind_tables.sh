#!/bin/sh
# Code analysis against gcc's own tables, at every instruction of some of this project's sources.
# Some differences are the tables': they lag an instruction behind, and cover data among the code.
. tests/lib.sh
. tests/unwind/lib.sh

agrees() {
    triple=$1
    shift
    need "$triple-gcc" objdump llvm-strip llvm-readelf
    (cd "$ROOT" && cat core/text.c platform/common/options.c platform/host/unwind/cfi_table.c) >sources.c
    "$triple-gcc" "$@" -g1 -I"$ROOT" -fPIC -shared -nostartfiles -fvisibility=protected sources.c -o named
    llvm-strip --strip-sections named -o bare
    # With the dynamic segment gone too, nothing says where a function starts.
    at=$(llvm-readelf -d named | awk 'NR == 1 { print $5 }')
    dd if=/dev/zero of=bare bs=1 seek=$((at)) count=16 conv=notrunc 2>/dev/null
    instructions named >addresses
    for subject in named bare; do
        "$TOOLS/unwind_compare" named $subject <addresses | tee verdicts
        awk 'END { exit !($2 > 1000 && $4 < $2 / 200 && $6 < $2 / 100) }' verdicts
    done
}

x86_64() { agrees x86_64-linux-gnu -O2; }
i386() { agrees i686-linux-gnu -O2; }
aarch64() { agrees aarch64-linux-gnu -O2; }
thumb() { agrees arm-linux-gnueabihf -O2; }
arm() { agrees arm-linux-gnueabihf -Os -marm; }
mips32() { agrees mipsel-linux-gnu -O2; }
mips16() { agrees mipsel-linux-gnu -Os -mips16; }
riscv64() { agrees riscv64-linux-gnu -O2; }
powerpc() { agrees powerpc-linux-gnu -O2; }
s390x() { agrees s390x-linux-gnu -O2; }

run_cases x86_64 i386 aarch64 thumb arm mips32 mips16 riscv64 powerpc s390x
