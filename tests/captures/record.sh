#!/bin/sh
# record.sh BOARD PERFLET HOST: makes vVERSION/BOARD/ afresh, for the format version that PERFLET
# writes. `make captures` runs it.
set -eu
board=$1 perflet=$2 host=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The workloads get no debug information, which would hold this machine's paths.
mkdir "$work/bin" "$work/symbols"
for program in shares waits calls; do
    toolchains/cc "$board" -O1 -fno-omit-frame-pointer -fno-optimize-sibling-calls -fno-ident \
        -D_GNU_SOURCE "tests/workloads/$program.c" -o "$work/symbols/$program"
    llvm-strip -o "$work/bin/$program" "$work/symbols/$program"
done

# A clock that counts instructions keeps this machine's load out of the demo's shares.
[ "$board" != aarch64 ] || export QEMU='-icount shift=2,sleep=off' SMP=1
out=$work/out
MODULES=brd tests/boards/boot.sh "$board" tests/captures/job.sh "$out" "$perflet" "$work"/bin/* ||
    { cat "$out/log" >&2 && exit 1; }
[ ! -e "$out/demo" ] ||
    "$host" export --format perflet -i "$out/demo" --sysroot "$work/symbols" -o "$out/self_contained.perflet"

kept=tests/captures/v$(od -An -j7 -N1 -tu1 "$out/flat.perflet" | tr -d ' ')/$board
rm -rf "$kept"
mkdir -p "$kept"
cp -R "$out"/*.perflet "$out/pieces" "$work/symbols/shares" "$work/symbols/waits" "$kept"
cp "$out/console.log" "$kept/armour.log"
find "$kept" -type f -exec chmod 644 {} +
