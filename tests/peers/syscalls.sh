#!/bin/sh
# perflet syscalls against strace -c, and its name tables against the kernel's headers.
. tests/lib.sh
. tests/support/kernel.sh

# Whether a thread waits on a futex is a matter of timing.
same_as_strace() {
    strace -fc -U name,calls,errors -o theirs.txt "$@" >/dev/null 2>&1 || true
    with_tracefs "$PERFLET" syscalls -x' ' -o ours.txt "$@" >/dev/null 2>&1 || true
    for side in ours theirs; do
        awk '$2 ~ /^[0-9]+$/ && $1 != "total" && $1 != "futex" { calls[$1] += $2; errors[$1] += $3 }
            END { for (name in calls) print name, calls[name], errors[name] }' $side.txt | sort >$side
    done
    [ "$(wc -l <ours)" -gt 5 ]
    diff ours theirs
}

counts_equal_straces() {
    need_tracefs
    need strace
    same_as_strace "$WORKLOADS/calls" 2000
    same_as_strace ls -lR "$ROOT/core" /nonexistent
    same_as_strace env PATH=/nonexistent:"$PATH" sort "$ROOT/Makefile"
}

the_other_word_size_gets_its_own_names() {
    need_tracefs
    need strace
    [ "$(uname -m)" = x86_64 ] || skip "needs x86-64"
    (cd "$ROOT" && toolchains/cc i386 -D_GNU_SOURCE tests/workloads/calls.c -o "$OLDPWD/calls")
    ./calls || skip "this kernel runs no 32-bit programs"
    same_as_strace env ./calls 100
    same_as_strace ./calls 100
}

tables_are_what_the_headers_give() {
    TOOLCHAINS=$ROOT/toolchains
    # shellcheck source=toolchains/lib.sh
    . "$TOOLCHAINS/lib.sh"
    need "$ZIG"
    for folder in x86 arm mips riscv powerpc s390; do
        "$ROOT/arch/pack-syscalls.sh" "$(zig_library_folder)/libc/include" $folder |
            cmp - "$ROOT/arch/$folder/board_syscalls.h"
    done
}

run_cases counts_equal_straces the_other_word_size_gets_its_own_names \
    tables_are_what_the_headers_give
