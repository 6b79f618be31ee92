#!/bin/sh
# elf.seeds.sh FOLDER: small ELF files of each class, byte order and kind, and the two text formats.
set -eu
program=tests/symbols/program.c
cc -O1 -Wl,-z,noseparate-code -rdynamic $program -o "$1/dynamic"
cc -O1 -g -gz -fno-asynchronous-unwind-tables -Wl,-z,noseparate-code,--build-id=none $program -o "$1/compressed"
cc -O1 -c $program -o "$1/module"
objcopy --add-gnu-debuglink="$1/module" --strip-all "$1/dynamic" "$1/linked"
llvm-objcopy --strip-sections "$1/dynamic" "$1/no-sections"
for target in armv7 mipsel s390x; do
    toolchains/cc $target --dynamic -O1 $program -o "$1/$target"
done
printf '5000 T main\n5010 T _etext\n9000 t probe\t[driver]\n' >"$1/kallsyms"
printf '1000 40 JS:~f a.js:1\n0x1010 10 g\n' >"$1/jit-map"
