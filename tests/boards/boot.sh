#!/bin/sh
# boot.sh BOARD SCRIPT OUT [FILE|FOLDER]...
# Boots a board that has busybox and each FILE in /bin, with each FOLDER laid over its root, and runs
# SCRIPT there as root. What the script leaves in its working folder comes back in OUT, with `log`
# (what it printed), `status` and `console.log`. Exits with the script's status.
#
#   MODULES  kernel modules to load         SMP, CPU  qemu's -smp and -cpu
#   KERNEL   another Debian kernel package  APPEND    more kernel arguments
#   DISK     an image to attach as /dev/disk QEMU     more arguments for qemu
#   MEMORY   in MiB (512)                   TIMEOUT   in seconds (300)
#   PMU=no   leaves the PMU out
#
# The board's clock is this machine's, so its sample counts follow the load here. On aarch64,
# QEMU='-icount shift=2,sleep=off' makes it count instructions instead; most other boards hang with it.
set -eu
BOARDS_FOLDER=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/boards/lib.sh
. "$BOARDS_FOLDER/lib.sh"
[ $# -ge 3 ] || die "usage: boot.sh BOARD SCRIPT OUT [FILE|FOLDER]..."
load_board "$1"
script=$2 out=$3
shift 3
for tool in "${emulator%% *}" cpio xz fdtput; do
    command -v "$tool" >/dev/null || die "$tool is not installed"
done
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM

make_initramfs() {
    root=$work/root
    mkdir -p "$root/bin" "$root/dev" "$root/etc" "$root/out" "$root/proc" "$root/sys" "$root/tmp"
    cp "$SYSTEM/busybox" "$root/bin"
    cp "$BOARDS_FOLDER/init" "$root"
    cp "$script" "$root/job"
    for item in "$@"; do
        if [ -d "$item" ]; then cp -RP "$item/." "$root"; else cp "$item" "$root/bin"; fi
    done
    for module in $bus_module virtio_blk ${MODULES:-}; do add_module "$root" "$module"; done
    chmod -R a+rX "$root"
    (cd "$root" && find . | cpio --quiet -o -H newc -R 0:0) >"$work/initramfs"
}

make_initramfs "$@"
cpu=${CPU:-$cpu}
[ "${PMU:-}" != no ] || [ "$debian" != arm64 ] || cpu=$cpu,pmu=off
# shellcheck disable=SC2086
set -- $emulator -cpu "$cpu" -smp "${SMP:-$smp}" -m "${MEMORY:-512}" -nodefaults -nic none -display none
if [ -n "${pmu_node:-}" ] && [ "${PMU:-}" != no ]; then
    "$@" -M "dumpdtb=$work/tree" 2>/dev/null
    fdtput -p -ts "$work/tree" /pmu compatible "$pmu_node"
    fdtput -tx "$work/tree" /pmu interrupts 1 7 ff04
    set -- "$@" -dtb "$work/tree"
fi

truncate -s 1G "$work/results"
for disk in "results,file=$work/results" ${DISK:+"disk,file=$DISK"}; do
    set -- "$@" -drive "format=raw,if=none,id=$disk" \
        -device "virtio-blk-$bus,drive=${disk%%,*},serial=${disk%%,*}"
done

mkdir -p "$out"
rm -f "$out/status"
# shellcheck disable=SC2086
timeout --foreground -k 5 "${TIMEOUT:-300}" "$@" -no-reboot -serial "file:$out/console.log" \
    -kernel "$SYSTEM/kernel" -initrd "$work/initramfs" ${QEMU:-} </dev/null \
    -append "console=$console panic=-1 quiet cryptomgr.notests ${APPEND:-}" ||
    die "the board timed out or did not start; see $out/console.log"
tar -xmf "$work/results" -C "$out" --no-same-owner --no-overwrite-dir
[ -f "$out/status" ] || die "the board stopped before its script ended; see $out/console.log"
exit "$(cat "$out/status")"
