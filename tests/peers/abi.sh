#!/bin/sh
# core/abi.h against the system's header, and event names against perf's.
. tests/lib.sh

# A program that prints every name, offset and flag; it is built once on each header.
write_printer() {
    cat <<'END'
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#define SHOW(value) printf("%s %llx\n", #value, (unsigned long long)(value));
#ifdef OURS
#include "core/abi.h"
#define BIG (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
#define FLAG(field, value, bits) attr.flags = BIG ? attr_flags_mirrored(bits) : (bits);
#else
#include <linux/perf_event.h>
#define FLAG(field, value, bits) attr.field = value;
#endif
#define SHOW_FLAG(field, value, bits) { struct perf_event_attr attr = {0}; unsigned long long word; \
    FLAG(field, value, bits) memcpy(&word, (char *)&attr + 40, 8); printf("%s %llx\n", #field, word); }
int main(void) {
SHOW_FLAG(precise_ip, 1, 1 << PRECISE_IP_SHIFT)
SHOW_FLAG(precise_ip, 2, 2 << PRECISE_IP_SHIFT)
END
    awk '/^struct/ { type = $2; next }
        /^}/ { type = "" }
        type && $2 !~ /reserved|flags/ { sub(/;/, "", $2); print "SHOW(offsetof(struct " type ", " $2 "))" }
        match($0, /^(    |#define )ATTR_[A-Z0-9_]+/) && !/PRECISE/ {
            name = $1 == "#define" ? $2 : $1
            print "SHOW_FLAG(" tolower(substr(name, 6)) ", 1, " name ")"
        }' "$ROOT/core/abi.h"
    grep -ow 'PERF_[A-Z0-9_]\{2,\}' "$ROOT/core/abi.h" | sort -u | while read -r name; do
        if grep -qw "$name" "$1"; then echo "SHOW($name)"; fi
    done
    echo '}'
}

# agrees HEADER RUNNER COMPILER...
agrees() {
    write_printer "$1" >printer.c
    runner=$2
    shift 2
    "$@" -I"$ROOT" -DOURS printer.c -o ours
    "$@" printer.c -o theirs
    $runner ./ours >ours.txt
    $runner ./theirs >theirs.txt
    [ "$(wc -l <ours.txt)" -gt 160 ]
    diff ours.txt theirs.txt
}

HEADER=/usr/include/linux/perf_event.h

declarations_match_the_system_header() {
    [ -f $HEADER ] || skip "$HEADER is not installed"
    agrees $HEADER env cc
}

and_on_a_big_endian_32_bit_cpu() {
    need qemu-mips-static
    agrees $HEADER qemu-mips-static "$ROOT/toolchains/cc" mips
}

names_open_what_perf_opens() {
    need_events
    need perf strace
    for event in cycles:u idle-cycles-backend:k branch-instructions:uD ref-cycles:upp cs:uk \
        L1-dcache-store-misses:u LLC-prefetches:u dTLB-misses:u l1i-loads:u r1a8:uI; do
        for tool in perf "$PERFLET"; do
            strace -v -e perf_event_open "$tool" stat -e $event true 2>&1 | grep 'inherit=1' | head -n 1 |
                grep -oE '[{ ](type|config|pinned|precise_ip|exclude_(user|kernel|hv|idle))=[^,]*' >"${tool##*/}.txt"
        done
        [ -s perf.txt ]
        diff perf.txt perflet.txt || fail "for $event"
    done
}

run_cases declarations_match_the_system_header and_on_a_big_endian_32_bit_cpu names_open_what_perf_opens
