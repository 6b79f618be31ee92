# shellcheck shell=sh disable=SC2034
# Sourced, with TOOLCHAINS set to this folder: the cache, the target files and Debian's packages.

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/perflet
ZIG=${ZIG:-$CACHE/zig/bin/zig}
ZIG_VERSION=0.15.2

die() {
    echo "$0: $*" >&2
    exit 1
}

all_targets() {
    (cd "$TOOLCHAINS/targets" && echo *)
}

load_target() {
    [ -f "$TOOLCHAINS/targets/$1" ] || die "unknown target '$1'; choose from: $(all_targets)"
    # shellcheck source=toolchains/targets/x86_64
    . "$TOOLCHAINS/targets/$1"
}

# cached FOLDER COMMAND...: unless FOLDER exists, runs COMMAND in an empty folder that then becomes
# FOLDER. Callers that come meanwhile wait.
cached() {
    [ ! -d "$1" ] || return 0
    mkdir -p "${1%/*}"
    (
        folder=$1
        shift
        flock 9
        [ ! -d "$folder" ] || exit 0
        rm -rf "$folder.part"
        mkdir "$folder.part"
        cd "$folder.part" || exit
        "$@"
        mv "$folder.part" "$folder"
    ) 9>"$1.lock" >&2
}

zig_library_folder() {
    (cd "$("$ZIG" env | sed -n 's/.*lib_dir = "\(.*\)".*/\1/p')" && pwd)
}

# compile_zig_library c|compiler_rt: what zig supplies in place of parts of musl, or of libgcc.
# shellcheck disable=SC2154
compile_zig_library() {
    "$ZIG" build-obj "$(zig_library_folder)/$1.zig" -target "$zig_target" -mcpu "$zig_cpu" -lc \
        -O ReleaseSmall -fno-builtin -ffunction-sections -fdata-sections -fno-unwind-tables -fPIC \
        --cache-dir zig-cache --global-cache-dir zig-cache -femit-bin="$1.o"
    rm -rf zig-cache
}

# apt for a foreign architecture, with its state in the folder $1: the system's dpkg is left alone.
foreign_apt() {
    apt_state=$1 apt_arch=$2 apt_program=$3
    shift 3
    mkdir -p "$apt_state/lists/partial"
    "$apt_program" -qq -o Dir::State::lists="$apt_state/lists" -o Dir::State::status=/dev/null \
        -o Dir::Cache="$apt_state" -o APT::Architecture="$apt_arch" -o APT::Architectures="$apt_arch" \
        -o APT::Sandbox::User="$(id -un)" -o Acquire::Languages=none "$@"
}

update_debian_lists() {
    foreign_apt "$PWD" "$1" apt-get update --error-on=any
}

# debian_apt ARCH apt-get|apt-cache ARGUMENT...
debian_apt() {
    cached "$CACHE/apt/$1" update_debian_lists "$1"
    foreign_apt "$CACHE/apt/$1" "$@"
}

# unpack_debian ARCH PACKAGE...: into the current folder.
unpack_debian() {
    unpack_arch=$1
    shift
    debian_apt "$unpack_arch" apt-get download "$@" ||
        die "cannot download $*; if the lists are stale, remove $CACHE/apt"
    for package in ./*.deb; do
        dpkg-deb -x "$package" .
        rm "$package"
    done
}
