#!/bin/sh
# Names for addresses: symbol tables, kallsyms, JIT maps, demangling, lines, annotate and export.
. tests/lib.sh
. tests/symbols/lib.sh

APP=$SCRATCH/root/usr/bin/app
build "$APP"

place() {
    printf '%s\n' "$@" | "$TOOLS/place_samples" perflet.data
}

# assemble FILE FLAG...: links the lines on standard input, with the code at 0x200000.
assemble() {
    assembled=$1
    shift
    cat >code.s
    cc -nostdlib -static -Wl,-Ttext=0x200000,-e,0,--build-id=none "$@" code.s -o "$assembled"
}

sized() {
    printf '.type %s,%%function\n%s: .fill 16\n.size %s,16\n' "$1" "$1" "$1"
}

symbols_have_bounds() {
    {
        sized first
        echo '.fill 16'
        printf '.type outer,%%function\nouter: .fill 16\nlabel: .fill 16\n'
        sized inner
        printf '.fill 16\n.size outer,64\n'
        printf 'unsized: .fill 32\n_text:\n'
        sized last
    } | assemble vmlinux
    place 'kernel 0 0 0 - _text' 'inside 20000f' 'inside 200010' 'inside 200030' 'inside 200040' \
        'inside 200050' 'inside 20007f' 'inside 200080' 'inside 200090'
    expect_equal "$(leaves -k vmlinux)" 'first,[unknown],outer,inner,outer,unsized,last,[unknown]'
    place 'kernel 0 0 0 - _text' 'inside 200080 200080 200010'
    names -k vmlinux
    expect_equal "$(cat out)" 'task;first;unsized;last 1'
}

aliases_are_chosen_as_perf_does() {
    sweep "$APP"
    expect_named --sysroot "$SCRATCH/root"
    expect_equal "$(grep -o '[a-z_]*\(public\|alias\)[a-z_]*' out | sort -u)" public_work
}

vmlinux_follows_kaslr() {
    { echo '_text:' && sized one && sized two && printf '.data\nlinux_banner: .asciz "Linux version 6.1.9 x"\n'; } |
        assemble vmlinux
    place 'release 6.1.9' 'kernel ffffffff9a000000 0 0 - _text' 'inside ffffffff9a000014'
    expect_equal "$(leaves -k vmlinux)" two
    mkdir -p output/build/linux-6.1.9
    cp vmlinux output/build/linux-6.1.9
    expect_equal "$(leaves --sysroot output)" two
    place 'release 6.1.90' 'kernel ffffffff9a000000 0 0 - _text' 'inside ffffffff9a000014'
    expect_equal "$(leaves -k vmlinux)" '[unknown]'
    expect_match err 'vmlinux is another build'
    place "kernel ffffffff9a000000 0 0 $APP _text" 'inside ffffffff9a000014'
    expect_equal "$(leaves -k vmlinux)" '[unknown]'
    place 'kernel ffffffff9a000000 0 0 - _text' 'symbol ffffffff9a000004 4 odd' 'inside ffffffff9a000014'
    expect_equal "$(leaves -k vmlinux)" '[unknown]'
}

modules_are_laid_out() {
    {
        echo '.section .init.text,"ax"' && sized starts_it
        echo .text && sized usual
        printf '.section .text.unlikely,"ax"\n.balign 64\n' && sized rare
    } >module.s
    mkdir -p root/lib/modules
    cc -c module.s -o root/lib/modules/my-driver.ko
    place 'module ffffffffc0001000 1000 0 - my_driver' 'inside ffffffffc0001004' \
        'inside ffffffffc0001014' 'inside ffffffffc0001044'
    expect_equal "$(leaves --sysroot root)" 'usual,[unknown],rare'
    need gzip
    gzip root/lib/modules/my-driver.ko
    expect_equal "$(leaves --sysroot root)" 'usual,[unknown],rare'
}

kallsyms_from_another_boot() {
    printf '%s\n' 'ffffffff81000000 T _text' 'ffffffff81000000 T _stext' 'ffffffff81000100 t second' \
        'ffffffff81000100 T __sched_text_start' 'ffffffff81000200 T _etext' 'ffffffff81002000 D data' \
        'ffffffffc0500010 t in_module	[my_driver]' 'ffffffffc0500040 d its_data	[my_driver]' >clean
    place 'kernel ffffffff9a000000 0 0 - _text' 'module ffffffffc0001000 1000 0 - my-driver' \
        'inside ffffffff9a000010' 'inside ffffffff9a0001ff' 'inside ffffffff9a000200' \
        'inside ffffffffc0001010' 'inside ffffffffc0001040'
    { printf '\357\273\277root@board:~# cat /proc/kallsyms\r\n' && sed 's/ffffffff/  FFFFFFFF/; s/\t/   /; s/$/ \r/' clean; } >saved
    for copy in clean saved; do
        expect_equal "$(leaves --kallsyms $copy)" '_stext,second,[unknown],in_module,[unknown]'
    done
    expect_equal "$(leaves)" '[unknown],[unknown],[unknown],[unknown],[unknown]'
    expect_match err '60.00%  \[kernel.kallsyms\].*--kallsyms'
    place 'kernel ffffffff9a000000 0 0 - _text' 'symbol ffffffff9a000020 8 odd' 'inside ffffffff9a000100'
    expect_equal "$(leaves --kallsyms clean)" '[unknown]'
    expect_match err 'clean is of another build'
}

# Every function has an earlier alias, and a mapping symbol in its middle.
long_kallsyms_in_any_order() {
    awk 'BEGIN {
        print "c0000000 T _text"
        for (i = 1; i <= 3000; i++)
            printf "c%07x t alias%d\nc%07x T function%d\nc%07x t $d\n", 64 * i, i, 64 * i, i, 64 * i + 32
    }' >sorted
    awk 'BEGIN {
        print "kernel c1000000 0 0 - _text"
        for (i = 1; i <= 3000; i++)
            printf "inside c1%06x\ninside c1%06x\n", 64 * i, 64 * i + 63
    }' | "$TOOLS/place_samples" perflet.data
    awk 'BEGIN { for (i = 1; i <= 3000; i++) printf "function%d\nfunction%d\n", i, i }' >wanted
    { grep -v 'n700$' sorted && grep 'n700$' sorted; } >late
    sed '5000s/$/\r/' sorted >untidy
    for copy in sorted late untidy /dev/stdin; do
        grep '' sorted | "$HOST" script -F ip,sym --kallsyms $copy | awk 'NF { print $2 }' | cmp - wanted
    done
}

arms_entry_code_is_named_though_no_call_precedes_it() {
    place 'arch armv7l' 'kernel c0300000 0 0 - _stext' 'symbol c03000ac 14 __idmap_text_end' \
        'symbol c03000c0 1c ret_fast_syscall' 'symbol c0400000 10 sys_exit' 'symbol c0400010 10 do_exit' \
        'inside c0400014 c0400010 c03000c0'
    names
    expect_match out '^[^;]*;ret_fast_syscall;sys_exit;do_exit '
}

jit_maps() {
    place 'hostname board' 'map 10000 1000 0 - //anon' 'user 10000' 'user 10020' 'user 10030' 'user 10100'
    printf '10000 40 JS:~old a.js:1\r\n0x10020 0x10 JS:*new \001.js:2\nnot a line\n' >perf-4194301.map
    expect_equal "$(leaves)" 'JS:~old a.js:1,JS:*new \x01.js:2,JS:~old a.js:1,[unknown]'
}

jit_code_replaces_many_smaller_functions() {
    place 'hostname board' 'map 10000 10000 0 - //anon' 'user 10004' 'user 11f34' 'user 11f3c' 'user 12004'
    awk 'BEGIN { for (i = 0; i < 1000; i++) printf "%x 8 old%d\n", 65536 + 16 * i, i }' >perf-4194301.map
    echo '10000 2000 new' >>perf-4194301.map
    expect_equal "$(leaves)" 'new,new,new,old512'
}

MANGLED="_ZN5space5ClassIiE6methodEPKc _ZN4core3fmt5write17h0123456789abcdefE _RNvCs1234_7mycrate3foo _Z9cut"

place_mangled() {
    at=1000
    for name in $MANGLED; do
        echo "symbol $at 10 $name" && echo "inside $at"
        at=$((at + 10))
    done | "$TOOLS/place_samples" perflet.data
}

demangling() {
    need c++filt
    place_mangled
    expect_equal "$(leaves)" 'space::Class<int>::method,core::fmt::write,mycrate::foo,_Z9cut'
}

tools_may_be_missing_broken_or_cross() {
    place_mangled
    expect_status 0 env PATH=/nowhere "$HOST" report
    expect_match out _ZN5space
    expect_match err 'c\+\+filt is not installed'
    printf '#!/bin/sh\necho out of order >&2\nexit 3\n' >broken-c++filt
    # shellcheck disable=SC2016
    printf '#!/bin/sh\nwhile read -r name; do echo "cross$name"; done\n' >cross-c++filt
    chmod +x ./*-c++filt
    expect_status 0 env CROSS_COMPILE="$PWD/broken-" "$HOST" report
    expect_match err 'c\+\+filt failed: out of order'
    expect_status 0 env CROSS_COMPILE=cross- PATH="$PWD:$PATH" "$HOST" report
    expect_match out cross_ZN5space
}

lines_and_inlined_calls() {
    need addr2line
    line=$(grep -n 'the inlined line' "$PROGRAM" | cut -d: -f1)
    sweep "$APP"
    expect_status 0 "$HOST" report --sysroot "$SCRATCH/root" --sort srcline -g none
    expect_match out " program.c:$line( |$)"
    expect_status 0 "$HOST" script --sysroot "$SCRATCH/root" --inline
    expect_match out 'inlined_helper.*inlined'
}

annotate_shows_lines_and_instructions() {
    need objdump addr2line
    sweep "$APP"
    names --sysroot "$SCRATCH/root"
    samples=$(sed -n 's/.*;private_work //p' out)
    expect_status 0 "$HOST" annotate private_work -n --sysroot "$SCRATCH/root"
    expect_match out "^# private_work in app: $samples samples"
    expect_match out '^ +[1-9][0-9]* : program.c:[0-9]+  sink = sink \* 31'
    expect_equal "$(awk '$3 ~ /^[0-9a-f]+:$/ { sum += $1 } END { print sum }' out)" "$samples"
    expect_status 0 "$HOST" annotate public_work --no-source --sysroot "$SCRATCH/root"
    expect_match out '<private_work>'
    expect_no_match out 'program.c'
}

annotate_explains_failure() {
    sweep "$APP"
    expect_status 2 "$HOST" annotate
    expect_status 1 "$HOST" annotate private --sysroot "$SCRATCH/root"
    expect_match err 'try private_work'
    expect_status 1 env PATH=/nowhere "$HOST" annotate private_work --sysroot "$SCRATCH/root"
    expect_match err 'objdump is not installed'
    place 'symbol 1000 10 carried' 'inside 1000'
    expect_status 1 "$HOST" annotate carried
    expect_match err '--vmlinux'
}

# expect_same_export COMMAND... after an export of the inputs that $INPUTS gives.
expect_same_export() {
    # shellcheck disable=SC2086
    "$HOST" "$@" $INPUTS >before
    expect_status 0 "$HOST" "$@" -i exported
    cmp before out
    [ -s out ] || fail "no output from $*"
}

export_needs_no_sysroot() {
    place 'hostname board' 'symbol 1000 10 late' 'inside 1000' 'inside 2000'
    mv perflet.data first.data
    sweep "$APP"
    INPUTS="-i first.data -i perflet.data --sysroot $SCRATCH/root"
    # shellcheck disable=SC2086
    "$HOST" export --format perflet $INPUTS -o exported
    expect_same_export script
    expect_match out private_work
    expect_equal "$(cat err)" ''
    "$HOST" export --format perflet -i exported | "$HOST" script -i - | cmp - out
    need addr2line
    "$HOST" report -i exported --sysroot "$SCRATCH/root" --sort srcline | grep program.c:
}

export_is_unwound() {
    need_events
    cp "$WORKLOADS/shares" .
    "$PERFLET" record --call-graph dwarf ./shares 100
    INPUTS=
    "$HOST" export --format perflet -o exported
    expect_same_export script
    rm shares
    names -i exported
    expect_match out ';main;one_round;big_caller;work_sixty '
    "$TOOLS/dump_records" exported >records
    expect_no_match records '^word'
}

export_keeps_waits() {
    need_events
    need_root
    "$PERFLET" record --off-cpu -g sleep 0.05
    INPUTS=
    "$HOST" export --format perflet -o exported
    expect_same_export export --format folded --event off-cpu
    expect_match out nanosleep
}

export_keeps_counts_and_damage() {
    need_events
    "$PERFLET" stat record -e task-clock,page-faults true
    INPUTS=
    "$HOST" export --format perflet -o exported
    "$HOST" stat report 2>&1 | sed s/perflet.data/exported/ >before
    "$HOST" stat report -i exported 2>&1 | cmp before -
    expect_match before page-faults
    sweep "$APP"
    head -c $(($(wc -c <perflet.data) - 2)) perflet.data >cut.data
    "$HOST" export --format perflet -i cut.data -o exported
    "$HOST" info --json -i exported >out
    expect_match out '"complete": *false'
}

run_cases symbols_have_bounds aliases_are_chosen_as_perf_does vmlinux_follows_kaslr \
    modules_are_laid_out kallsyms_from_another_boot long_kallsyms_in_any_order \
    jit_maps jit_code_replaces_many_smaller_functions demangling \
    tools_may_be_missing_broken_or_cross lines_and_inlined_calls \
    annotate_shows_lines_and_instructions annotate_explains_failure export_needs_no_sysroot \
    export_is_unwound export_keeps_waits export_keeps_counts_and_damage \
    arms_entry_code_is_named_though_no_call_precedes_it
