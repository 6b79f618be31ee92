#!/bin/sh
# install.sh [TARGET...]: installs the cross toolchain in ${XDG_CACHE_HOME:-~/.cache}/perflet, and
# builds musl for the targets named, or for all. zig, which holds clang, lld and musl's source, comes
# from conda-forge; to use a zig of that version that you already have, set ZIG to its path.
set -eu
TOOLCHAINS=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=toolchains/lib.sh
. "$TOOLCHAINS/lib.sh"

if [ ! -x "$ZIG" ]; then
    installer=$(command -v micromamba || command -v mamba || command -v conda) ||
        die "needs micromamba or conda; or unpack zig $ZIG_VERSION from ziglang.org and set ZIG to its path"
    "$installer" create -q -y -p "$CACHE/zig" --override-channels -c conda-forge "zig=$ZIG_VERSION"
fi
[ "$("$ZIG" version)" = "$ZIG_VERSION" ] || die "$ZIG is not zig $ZIG_VERSION"

# shellcheck disable=SC2046
[ $# != 0 ] || set -- $(all_targets)
printf '%s\n' "$@" | xargs -P "$(nproc)" -I {} "$TOOLCHAINS/cc" {} -dumpmachine
