# shellcheck shell=sh disable=SC2034,SC2154
# Sourced by the harness's scripts, with BOARDS_FOLDER set to this folder: a board's description, and
# its kernel and busybox, which come from Debian.

TOOLCHAINS=$BOARDS_FOLDER/../../toolchains
# shellcheck source=toolchains/lib.sh
. "$TOOLCHAINS/lib.sh"

fetch_system() {
    image=$(debian_apt "$debian" apt-cache depends "$kernel" | grep -o -m 1 'Depends: linux-image-.*' || :)
    image=${image#Depends: }
    unpack_debian "$debian" "${image:-$kernel}" busybox-static
    mv boot/vmlinu* kernel
    mv boot/config-* config
    find bin usr/bin -name busybox -type f -exec mv {} . \; 2>/dev/null || :
    find . -name '*.ko*' -type f >modules
}

# Sets what the board's two files say, and SYSTEM, the folder with its kernel, modules and busybox.
load_board() {
    [ -f "$BOARDS_FOLDER/machines/$1" ] ||
        die "unknown board '$1'; choose from: $(cd "$BOARDS_FOLDER/machines" && echo *)"
    load_target "$1"
    # shellcheck source=tests/boards/machines/armv7
    . "$BOARDS_FOLDER/machines/$1"
    kernel=${KERNEL:-$kernel}
    SYSTEM=$CACHE/boards/$1-$kernel
    cached "$SYSTEM" fetch_system
}

# add_module ROOT NAME: puts a module, after those that it needs, on the list that init loads.
add_module() (
    file=$(grep -m 1 "/$(echo "$2" | sed 's/[-_]/[-_]/g')\.ko" "$SYSTEM/modules") || exit 0 # built in
    copy=$1/lib/modules/$2.ko
    [ ! -f "$copy" ] || exit 0
    mkdir -p "$1/lib/modules"
    xz -dcf "$SYSTEM/$file" >"$copy"
    for needed in $(tr '\0' '\n' <"$copy" | grep -a '^depends=' | cut -d= -f2 | tr , ' '); do
        add_module "$1" "$needed"
    done
    echo "$2" >>"$1/lib/modules/order"
)
