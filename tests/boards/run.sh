#!/bin/sh
# run.sh BOARD PERFLET FOLDER CASE...: runs on a board those of the cases that apply to it, all in one
# boot, and leaves in FOLDER a test script for each, which checks what came back.
#
# A case is a file in cases/ that only sets variables and defines functions; all but CHECKS may be left
# out.
#   BOARDS    those that it applies to (all)
#   MODULES   kernel modules that it needs
#   ALONE     settings from boot.sh, such as 'SMP=1 PMU=no', for a boot of its own
#   prepare   runs here first, in the project's folder, and calls add_program and add_file
#   on_board  runs on the board under `set -e`, with perflet and $BIN on its path; what it leaves in its
#             working folder comes back. It must undo any change to the system.
#   CHECKS    functions for run_cases. They find what came back, and console.log, in $OUT, and the
#             unstripped programs under $SYSROOT. $BOARD is set on both sides.
set -eu
# A case may run make, which cannot share the jobs of the one that started this.
unset MAKEFLAGS
BOARDS_FOLDER=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/boards/lib.sh
. "$BOARDS_FOLDER/lib.sh"
export BOARD="$1"
perflet=$2 folder=$3 SYSROOT=$3/sysroot
shift 3
load_board "$BOARD"

# add_file FILE [PATH]: the same file on the board and in the sysroot; by default in $BIN.
add_file() {
    place=${2:-$BIN/${1##*/}}
    install -D "$1" "$IMAGE$place"
    install -D "$1" "$SYSROOT$place"
}

# add_program NAME [--dynamic] COMPILER-ARGUMENT...: in $BIN, stripped on the board but not in the sysroot.
add_program() {
    program=$BIN/$1
    shift
    [ "$1" != --dynamic ] || {
        loader=$("$TOOLCHAINS/cc" "$BOARD" --loader)
        add_file "$loader" "/lib/${loader##*/}"
    }
    "$TOOLCHAINS/cc" "$BOARD" "$@" -I. -D_GNU_SOURCE -o "$SYSROOT$program"
    llvm-strip -o "$IMAGE$program" "$SYSROOT$program"
}

# Adds a case to its boot, and writes the script that checks it.
add_case() {
    name=$(basename "$1" .sh) BOARDS=$BOARD MODULES='' ALONE=''
    # shellcheck disable=SC1090
    . "$1"
    case " $BOARDS " in *" $BOARD "*) ;; *) return 0 ;; esac
    boot=$folder/boot${ALONE:+-$name} BIN=/cases/$name
    IMAGE=$boot/image
    mkdir -p "$IMAGE$BIN" "$SYSROOT$BIN"
    cat >"$folder/$name.sh" <<SCRIPT
BOARD=$BOARD OUT='$boot/out/$name' SYSROOT='$SYSROOT' BIN=$BIN CASE='$1' BOARD_PERFLET='$perflet'
. tests/boards/check.sh
SCRIPT
    if command -v prepare >/dev/null; then prepare; fi
    command -v on_board >/dev/null || return 0

    cp "$1" "$IMAGE$BIN.sh"
    echo "$ALONE" >"$boot/settings"
    for module in $MODULES; do add_module "$IMAGE" "$module"; done
    cat >>"$boot/job" <<SCRIPT
mkdir -m 777 /out/$name && cd /out/$name
BOARD=$BOARD BIN=$BIN PATH=$BIN:/bin sh -exc '. $BIN.sh; on_board' >case.log 2>&1
echo \$? >case.status
SCRIPT
}

rm -rf "$folder"
mkdir -p "$SYSROOT/bin"
cp "$SYSTEM/busybox" "$perflet" "$SYSROOT/bin"
for file in "$@"; do (add_case "$file"); done

for boot in "$folder"/boot*; do
    [ -f "$boot/job" ] || continue
    # A failed boot shows as a failure of each of its cases.
    eval "$(cat "$boot/settings")" '"$BOARDS_FOLDER/boot.sh" "$BOARD" "$boot/job" "$boot/out"' \
        '"$perflet" "$boot/image"' || :
    for results in "$boot"/out/*/; do [ ! -d "$results" ] || ln "$boot/out/console.log" "$results"; done
done
