#!/bin/sh
# A small program for each target: with loaded tables, with .debug_frame alone, and bare.
set -eu
cat >"$1/seed.c" <<'SOURCE'
int (*volatile other)(void *);
static __attribute__((noinline)) int large(int size)
{
    _Alignas(64) char array[70000];
    return other(array) ? size : other(&size);
}
int main(int size)
{
    return size > 9 ? size : other(__builtin_alloca(size)) + large(size);
}
SOURCE
for file in toolchains/targets/*; do
    for flags in '-fasynchronous-unwind-tables -Wl,--eh-frame-hdr' -g1 -s; do
        # shellcheck disable=SC2086
        toolchains/cc "${file##*/}" -O2 -w -fno-asynchronous-unwind-tables -fno-unwind-tables $flags \
            -Wl,-N,-e,main,--unresolved-symbols=ignore-all "$1/seed.c" -o "$1/${file##*/}${flags%% *}"
    done
done
rm "$1/seed.c"
