# shellcheck shell=sh disable=SC2034
# A module's functions and build-id travel in the capture.
MODULES=brd
CHECKS='the_module_is_named'

on_board() {
    perflet record -e cpu-clock -g -- dd if=/dev/zero of=/dev/ram0 bs=4096 count=2000 oflag=direct
    grep -F '[brd]' /proc/kallsyms >symbols
}

the_module_is_named() {
    "$TOOLS/dump_records" "$OUT/perflet.data" >records
    expect_match records '^map .* brd [0-9a-f]{40}$'
    awk '$1 == "symbol" && $11 ~ /^brd_/ { print $4, $11 }' records | sort -u >carried
    expect_match carried brd_
    awk '{ sub(/^0*/, ""); print $1, $3 }' "$OUT/symbols" | sort >real
    expect_equal "$(comm -23 carried real)" ""
    "$HOST" report -i "$OUT/perflet.data" --sysroot "$SYSROOT" --sort dso,sym -g none >table
    expect_match table '\[brd\] +\[k\] brd_'
}
