#!/bin/sh
# Symbols, PLT entries, lines and disassembly on every architecture, against binutils, LLVM and perf.
. tests/lib.sh
. tests/symbols/lib.sh

TARGETS=$(ls "$ROOT/toolchains/targets")

# Leaves the program for each target as $SCRATCH/TARGET/usr/bin/app.
cross_build() {
    need readelf objdump addr2line llvm-nm llvm-objdump llvm-symbolizer
    for target in $TARGETS; do
        mkdir -p "$SCRATCH/$target/usr/bin"
        [ -e "$SCRATCH/$target/usr/bin/app" ] ||
            "$ROOT/toolchains/cc" "$target" -O1 -g "$PROGRAM" -o "$SCRATCH/$target/usr/bin/app" 2>why ||
            skip "$(cat why)"
    done
}

# functions_agree FILE NM-OPTION...: the first and last byte of each sized function give its bounds
# and one of its names.
functions_agree() {
    file=$1
    shift
    llvm-nm -S -t d --defined-only "$@" "$file" | awk 'NF == 4 && $2 > 0 && $3 ~ /[tTWi]/' >listed
    [ "$(wc -l <listed)" -ge 3 ] || fail "no functions in $file"
    awk '{ printf "%x\n%x\n", $1, $1 + $2 - 1 }' listed | "$TOOLS/elf_functions" "${TESTED:-$file}" >found
    awk '{ sub(/@.*/, "", $4) }
        NR == FNR { start[NR] = sprintf("%x", $1); known[start[NR] " " $2 + 0 " " $4]; next }
        $1 != start[int((FNR + 1) / 2)] || !(($1 " " $2 " " $4) in known) { print; wrong = 1 }
        END { exit wrong }' listed found || fail "wrong functions in $file"
}

functions_agree_with_nm() {
    cross_build
    for target in $TARGETS; do
        functions_agree "$SCRATCH/$target/usr/bin/app"
        case $target in
        armv7) expect_match found 'compressed private_work' ;;
        *) expect_no_match found compressed ;;
        esac
    done
}

dynamic_symbols_need_no_section_table() {
    cross_build
    need llvm-objcopy
    for library in x86_64:gnu armv7:gnu s390x:gnu aarch64:sysv mipsel:sysv; do
        "$ROOT/toolchains/cc" "${library%:*}" --dynamic -shared -Wl,--hash-style="${library#*:}" "$PROGRAM" -o whole
        llvm-objcopy --strip-sections whole bare
        TESTED=bare functions_agree whole -D
    done
}

plt_agrees() {
    objdump -d -j .plt -j .plt.sec -j .plt.got "$1" | sed -n 's/^0*\([0-9a-f]*\) <\([a-z_][^@]*\)@plt>:$/\1 \2@plt/p' >wanted
    [ "$(wc -l <wanted)" -ge 3 ] || fail "no PLT in $1"
    cut -d' ' -f1 wanted | "$TOOLS/elf_functions" "$1" | cut -d' ' -f1,4 | diff wanted -
}

plt_entries_agree_with_objdump() {
    cross_build
    for target in x86_64 i386 aarch64 s390x; do
        "$ROOT/toolchains/cc" $target --dynamic -O1 "$PROGRAM" -o $target
        plt_agrees $target
    done
    build lazy
    build protected -fcf-protection -Wl,-z,ibtplt,-z,now
    for file in lazy protected "$(cc -print-file-name=libc.so.6)"; do
        plt_agrees "$file"
    done
}

# Its ARM table has entries of two sizes.
gnu_ld_plt_entries_agree_with_objdump() {
    for compiler in arm-linux-gnueabihf-gcc riscv64-linux-gnu-gcc; do
        need $compiler objdump
        plt_agrees "$($compiler -print-file-name=libc.so.6)"
    done
}

mips16_functions() {
    need mipsel-linux-gnu-gcc objdump llvm-nm readelf
    mkdir -p root/usr/bin
    mipsel-linux-gnu-gcc -O1 -g -mips16 -no-pie -fno-pic -mplt "$PROGRAM" -o root/usr/bin/app
    functions_agree root/usr/bin/app
    expect_match found 'compressed private_work'
    sample_function root/usr/bin/app public_work
    expect_status 0 "$HOST" annotate public_work --sysroot root
    instructions_agree root/usr/bin/app objdump
}

powerpc64_function_descriptors() {
    need powerpc64le-linux-gnu-gcc objdump
    echo 'int twice(int x) { return 2 * x; } int less(int x) { return x - 9; }' >two.c
    powerpc64le-linux-gnu-gcc -O1 -mbig-endian -mabi=elfv1 -nostdlib -shared two.c -o two.so
    objdump -d two.so | sed -n 's/^0*\([0-9a-f]*\) <\.\(twice\|less\)>:$/\1 \2/p' >wanted
    expect_equal "$(wc -l <wanted)" 2
    cut -d" " -f1 wanted | "$TOOLS/elf_functions" two.so | cut -d' ' -f1,4 | diff wanted -
}

# sample_function FILE NAME: a sample at every other byte of it; their addresses go to `addresses`.
sample_function() {
    llvm-nm -S -t d "$1" | awk -v name="$2" '$4 == name { for (at = 0; at < $2; at += 2) printf "%x\n", $1 + at }' >addresses
    readelf -lW "$1" | awk -v file="$1" '$1 == "LOAD" && / E / { print "map", $3, $5, $2, file, "/usr/bin/app" }' >lines
    sed 's/^/user /' addresses | cat lines - | "$TOOLS/place_samples" perflet.data
}

lines_agree_with_llvm() {
    cross_build
    for target in $TARGETS; do
        sample_function "$SCRATCH/$target/usr/bin/app" private_work
        sed 's/^/0x/' addresses | llvm-symbolizer --output-style=GNU -f=none --no-inlines -e "$SCRATCH/$target/usr/bin/app" |
            sed 's/ .*//; s,.*/,,' | grep -v ':0$' | sort | uniq -c | awk '{ print $2, $1 }' >wanted
        "$HOST" report --sysroot "$SCRATCH/$target" --sort srcline -n --no-children -g none |
            awk '$3 ~ /^program.c:[1-9]/ { print $3, $2 }' | sort | diff wanted - || fail "on $target"
    done
}

# instructions_agree FILE OBJDUMP: annotate's addresses and mnemonics are those of the whole file's.
instructions_agree() {
    "$2" -dz --no-show-raw-insn "$1" | awk '/<public_work>:|<public>:|_work_with.*>:|alias.*>:/ { on = 1; next } /^$/ { on = 0 }
        on && $1 ~ /^[0-9a-f]+:$/ { print $1, $2 }' >wanted
    awk '$3 ~ /^[0-9a-f]+:$/ { print $3, $4 }' out >found
    # One may go on into padding, the other into a constant pool.
    paste wanted found | awk 'NF == 4 { same += $1 == $3 && $2 == $4; both++ } END { exit both < 8 || same < both }'
}

annotate_reads_every_architecture() {
    cross_build
    for target in $TARGETS; do
        sample_function "$SCRATCH/$target/usr/bin/app" public_work
        expect_status 0 "$HOST" annotate public_work --sysroot "$SCRATCH/$target"
        expect_match out 'program.c:[0-9]+  sink \+='
        expect_match out '<private_work(\+0x8)?>'
        instructions_agree "$SCRATCH/$target/usr/bin/app" objdump || fail "on $target"
    done
}

annotate_falls_back_on_llvm() {
    cross_build
    mkdir bin
    ln -s "$(command -v llvm-objdump)" "$(command -v llvm-symbolizer)" bin
    for target in armv7 aarch64 mips; do
        sample_function "$SCRATCH/$target/usr/bin/app" public_work
        expect_status 0 env PATH="$PWD/bin" "$HOST" annotate public_work --sysroot "$SCRATCH/$target"
        expect_match out 'program.c:[0-9]+  sink \+='
        instructions_agree "$SCRATCH/$target/usr/bin/app" llvm-objdump || fail "on $target"
    done
}

compressed_sections() {
    need objcopy gzip zstd
    build plain -fno-asynchronous-unwind-tables
    objcopy --dump-section .debug_info=wanted plain
    for method in zlib-gabi zlib-gnu zstd; do
        objcopy --compress-debug-sections=$method plain packed
        "$TOOLS/elf_functions" packed .debug_info | cmp - wanted
    done
    env PATH=/nowhere "$TOOLS/elf_functions" packed .debug_info 2>err
    expect_match err 'zstd is not installed'
}

# Names and counts by function, of a C++ program whose templates and library calls are sampled.
names_agree_with_perf() {
    need perf g++
    need_events
    g++ -O0 -g "$ROOT/tests/symbols/containers.cc" -o containers
    perf --buildid-dir "$PWD/cache" record -q -e cpu-clock:u -F 5000 ./containers
    rm containers
    set -- report --stdio -i perf.data --sort sym -t '|' --fields sample,sym
    perf --buildid-dir "$PWD/cache" "$@" --dsos containers >perf.out
    PERF_BUILDID_DIR=$PWD/cache "$HOST" "$@" --dsos containers >perflet.out
    for tool in perf perflet; do
        sed -n '/@plt\|\] _init\|\] 0x/d; s/^ *\([0-9]*\) *|\[\.\] \(.*[^ ]\) *$/\1 \2/p' $tool.out | sort >$tool.names
    done
    expect_match perf.names 'std::_Rb_tree<'
    diff perf.names perflet.names
}

run_cases functions_agree_with_nm dynamic_symbols_need_no_section_table \
    plt_entries_agree_with_objdump gnu_ld_plt_entries_agree_with_objdump mips16_functions \
    powerpc64_function_descriptors lines_agree_with_llvm annotate_reads_every_architecture \
    annotate_falls_back_on_llvm compressed_sections names_agree_with_perf
