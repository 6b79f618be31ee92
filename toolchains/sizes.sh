#!/bin/sh
# sizes.sh FOLDER TARGET...: prints the size of each FOLDER/TARGET/perflet; fails if one is over budget.
set -eu
TOOLCHAINS=$(dirname "$0")
# shellcheck source=toolchains/lib.sh
. "$TOOLCHAINS/lib.sh"
folder=$1 over=
shift

printf '%-12s %7s %7s %5s\n' target bytes budget used
for target in "$@"; do
    load_target "$target"
    size=$(wc -c <"$folder/$target/perflet") budget=$((budget_kib * 1024))
    printf '%-12s %7d %7d %4d%%\n' "$target" "$size" $budget $((size * 100 / budget))
    [ "$size" -le $budget ] || over="$over $target"
done
[ -z "$over" ] || die "over budget:$over"
