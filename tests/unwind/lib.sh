# shellcheck shell=sh
# Shared by the unwinder's tests, after tests/lib.sh.

# As Buildroot builds by default.
NO_TABLES='-fno-asynchronous-unwind-tables -fno-unwind-tables -Wl,--build-id=none'
export NO_TABLES

# judge LEAST_PERCENT CAPTURE SYSROOT NAMES [KINDS]: see judge.awk.
judge() {
    "$TOOLS/unwind_stacks" "$2" "$3" "$4" >stacks
    awk -v least="$1" -v excused="${EXCUSED:-}" -v wanted="${5:-leaf alloca library thread}" -f "$ROOT/tests/unwind/judge.awk" stacks
}

# instructions FILE: the address of each, as objdump sees them, but for padding and data.
instructions() {
    objdump -d -j .text --no-show-raw-insn "$1" | awk -F '\t' '$1 ~ /^ *[0-9a-f]+:$/ &&
        $2 !~ /nop|^\.|^xchg +%ax,%ax|^int3|^lea +(0x0)?\(%e[sd]i[,)].*,%e[sd]i$|^unimp|^udf/ { print $1 }'
}
