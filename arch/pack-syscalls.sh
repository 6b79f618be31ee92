#!/bin/sh
# pack-syscalls.sh INCLUDE FOLDER: prints arch/FOLDER/board_syscalls.h, from the kernel's headers
# as zig ships them (INCLUDE is its lib/libc/include). board_syscalls.c reads the result.
set -eu
include=$1

# numbers WORD_SIZE BASE HEADER: a line "WORD_SIZE NUMBER NAME" for each syscall.
numbers() {
    tr '()+' '   ' <"$include/$3" | awk -v size="$1" -v base="$2" '
        $1 == "#define" && $NF ~ /^[0-9]+$/ && $2 !~ /_(reserved|unused)[0-9]/ &&
        sub(/^__(ARM_)?NR_/, "", $2) && $2 ~ /^[a-z0-9_]+$/ { print size, base + $NF, $2 }' |
        sort -k2,2n
}

listing() {
    case $1 in
    arm)
        numbers 4 0 arm-linux-any/asm/unistd-eabi.h
        numbers 4 $((0xf0000)) arm-linux-any/asm/unistd.h
        numbers 8 0 aarch64-linux-any/asm/unistd_64.h
        ;;
    mips)
        # The number alone tells the ABI.
        for size in 4 8; do
            numbers $size 4000 mips-linux-any/asm/unistd_o32.h
            numbers $size 5000 mips-linux-any/asm/unistd_n64.h
            numbers $size 6000 mips-linux-any/asm/unistd_n32.h
        done
        ;;
    *)
        headers=$(echo "$1" | sed s/s390/s390x/)-linux-any/asm
        numbers 4 0 "$headers/unistd_32.h"
        numbers 8 0 "$headers/unistd_64.h"
        ;;
    esac
}

listing "$2" | awk '
    function position_of(name) {
        if (!(name in positions)) {
            positions[name] = names++
            text = text " " name
        }
        return positions[name]
    }
    function end_run() {
        if (run)
            runs[size] = runs[size] " " (run * 1024 + first)
        run = 0
    }
    function array(declaration, values, after, quote,    total, value, line, i) {
        print "static const " declaration "[] = {"
        total = split(values, value)
        for (i = 1; i <= total; i++) {
            line = line value[i] after " "
            if (length(line) > 68 || i == total) {
                if (!quote)
                    sub(/ $/, "", line)
                print "    " quote line quote
                line = ""
            }
        }
        print "};"
    }
    BEGIN {
        position_of("execve"); position_of("exit"); position_of("exit_group")
    }
    {
        position = position_of($3)
        if ($1 != size || $2 != number || position != first + run || run == 31)
            end_run()
        if ($1 != size)
            number = 0
        for (size = $1; number < $2; number += gap) {
            gap = $2 - number < 32767 ? $2 - number : 32767
            runs[size] = runs[size] " " (32768 + gap)
        }
        if (!run++)
            first = position
        number++
    }
    END {
        end_run()
        print "/* Made by arch/pack-syscalls.sh. */\n/* clang-format off */"
        array("char syscall_names", text, "", "\"")
        array("u16 syscall_runs_32", runs[4] " 0", ",", "")
        if (runs[4] == runs[8])
            print "#define syscall_runs_64 syscall_runs_32"
        else
            array("u16 syscall_runs_64", runs[8] " 0", ",", "")
    }'
