#!/bin/sh
# record.sh BOARD PERFLET HOST: makes that board's captures in v1/ afresh. `make captures` runs it.
set -eu
board=$1 perflet=$2 host=$3 kept=$PWD/tests/captures/v1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The workloads get no debug information, which would hold this machine's paths.
mkdir "$work/bin" "$work/symbols"
for program in shares waits; do
    toolchains/cc "$board" -O1 -fno-omit-frame-pointer -fno-optimize-sibling-calls -fno-ident \
        -D_GNU_SOURCE "tests/workloads/$program.c" -o "$work/symbols/$program"
    llvm-strip -o "$work/bin/$program" "$work/symbols/$program"
done

# shellcheck disable=SC2016
case $board in
aarch64)
    # A clock that counts instructions keeps this machine's load out of the demo's shares.
    export QEMU='-icount shift=2,sleep=off' SMP=1
    job='perflet record -o frame_pointers.perflet -F 199 --call-graph fp shares 100
        perflet record -o demo.raw -g -e cpu-clock:u shares 1000'
    ;;
armv7)
    # The load on this machine decides how long a hundred samples take.
    job='for length in 300 1000 3000 10000 30000; do
            perflet record -o stack_copies.perflet -e cpu-clock:u -F 499 --call-graph dwarf shares $length 2>said
            if grep -q "[0-9][0-9][0-9] samples" said; then break; fi
        done
        perflet record --armor -o /dev/console -e cpu-clock -F 499 shares 400'
    cp "$work/symbols/shares" "$kept/shares.armv7"
    ;;
mipsel)
    job='perflet record -o off_cpu.perflet -F 49 --off-cpu waits
        perflet syscalls record -o syscalls.perflet waits'
    ;;
s390x)
    job='perflet record -o flat.perflet -F 299 shares 400
        perflet record -o tracepoint.perflet -e sched:sched_process_exec,sched:sched_process_fork sh -c "waits; :"
        perflet stat record -o counts.perflet -a --per-core -e cpu-clock,cs,page-faults shares 100'
    ;;
esac
printf 'set -e\n%s\n' "$job" >"$work/job"
tests/boards/boot.sh "$board" "$work/job" "$work/out" "$perflet" "$work"/bin/* ||
    { cat "$work/out/log" >&2 && exit 1; }

cd "$work/out"
case $board in
aarch64) "$host" export --format perflet -i demo.raw --sysroot ../symbols -o self_contained.perflet ;;
armv7) cp console.log "$kept/armour.log" ;;
esac
install -m 644 ./*.perflet "$kept"
chmod 644 "$kept"/*
