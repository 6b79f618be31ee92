#!/bin/sh
# build-libc.sh TARGET: builds a static musl into the current folder, from the sources that zig ships.
# `zig cc` would do the same with a process for each file and again for each set of flags, which
# takes five times as long.
set -eu
TOOLCHAINS=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=toolchains/lib.sh
. "$TOOLCHAINS/lib.sh"
load_target "$1"
libc=$PWD
export ZIG_GLOBAL_CACHE_DIR="$libc/work/zig" ZIG_LOCAL_CACHE_DIR="$libc/work/zig"
zig_lib=$(zig_library_folder)

# The compiler's arguments, which toolchains/cc passes on.
write_flags() {
    echo "--target=$triple $cpu_flags -nostdinc -isystem '$zig_lib/include'"
    "$ZIG" cc -target "$zig_target" -c -x c /dev/null -o work/null.o -### 2>&1 |
        grep -o '"[^"]*/libc/include/[^"]*"' | sed 's/^/-isystem /' |
        while read -r option folder; do
            echo "$option '$(cd "$(echo "$folder" | tr -d '"')" && pwd)'"
        done
}

# A file in the architecture's folder replaces the generic one. Of libm, only what stdio needs is kept.
list_sources() {
    {
        find src -path "*/$musl_arch/*" -name '*.[csS]'
        ls src/*/*.c src/malloc/mallocng/*.c
    } | awk -v arch="/$musl_arch/" '
        /^src.(aio|complex|crypt|mq|regex)/ { next }
        /^src.math/ && !/frexp|scalbn|copysign|fpclassify|signbit/ { next }
        { name = $0; sub(arch, "/", name); sub(/.$/, "", name) }
        !seen[name]++'
}

compile() {
    "$ZIG" clang @"$libc/flags" -std=c99 -ffreestanding -fexcess-precision=standard -fno-pic \
        -fno-strict-aliasing -D_XOPEN_SOURCE=700 -w -Qunused-arguments -Iarch/"$musl_arch" \
        -Iarch/generic -Isrc/include -Isrc/internal -Iinclude -Oz -fomit-frame-pointer \
        -ffunction-sections -fdata-sections -fno-unwind-tables -fno-asynchronous-unwind-tables \
        -fno-ident "$@"
}

# Gives all the C files to one compiler process, which the driver cannot be asked to do.
compile_sources() {
    list_sources >sources
    compile -flto -c crt/crt1.c -o unused.o -### 2>&1 | grep '"-cc1"' |
        sed 's/.*"-cc1"//; s/"-o" "unused.o"//; s/"-disable-free"//; s|"crt/crt1.c"$||' >arguments
    grep '\.c$' sources | xargs "$ZIG" clang -cc1 @arguments
    grep -v '\.c$' sources | while read -r file; do
        # shellcheck disable=SC2086
        compile ${assembler_flags:-} -c "$file" -o "${file%.*}.o"
    done
}

mkdir -p work
write_flags >flags
cp -R "$zig_lib/libc/musl/." work
cd work
compile_sources
compile_zig_library c
compile_zig_library compiler_rt
compile -c crt/crt1.c -o "$libc/crt1.o"
find src -name '*.o' -o -name '*.bc' | LC_ALL=C sort | xargs "$ZIG" ar qcs "$libc/libc.a" c.o compiler_rt.o
cd "$libc"
# Programs name these, though musl has them all in libc.
for empty in dl pthread rt; do "$ZIG" ar qc "lib$empty.a"; done
printf '#!/bin/sh\nexec "%s" ld.lld "$@"\n' "$ZIG" >ld.lld
chmod +x ld.lld
rm -rf work
