# shellcheck shell=sh disable=SC2034
# The main job on every board: a stripped workload with known shares, counted and sampled.
CHECKS='the_capture_describes_the_board counts_are_right_and_replay_as_printed
    each_core_has_its_row a_workload_has_its_known_shares system_wide_has_user_and_kernel_names'

prepare() {
    add_program shares -O1 -g -fno-optimize-sibling-calls tests/workloads/shares.c
}

on_board() {
    uname -m >arch
    for cpu in /sys/devices/system/cpu/cpu[0-9]*; do
        [ ! -d "$cpu/topology" ] || cat "$cpu/topology/physical_package_id" "$cpu/topology/core_id" | xargs
    done >cores
    read -r before _ </proc/uptime
    perflet stat -x , -e task-clock -- sh -c 'shares 400; :' 2>counted
    echo "$before $(cat /proc/uptime)" >span
    perflet stat record -o cores.data -a --per-core -e cpu-clock,cs sleep 0.1 2>cores.live
    perflet record -o workload.data shares 1500
    # The first read may spend a second on gathering entropy.
    head -c 1 /dev/urandom >/dev/null
    perflet record -o system.data -a -- sh -c 'shares 500; dd if=/dev/urandom of=/dev/null bs=1M count=8'
    cut -d ' ' -f 3 /proc/kallsyms | cut -f 1 >kernel_names
}

the_capture_describes_the_board() {
    expect_equal "$(fact "$OUT/workload.data" arch)" "\"$(cat "$OUT/arch")\""
    expect_equal "$(fact "$OUT/workload.data" complete)" true
    expect_equal "$(fact "$OUT/system.data" complete)" true
}

counts_are_right_and_replay_as_printed() {
    milliseconds=$(cut -d , -f 1 "$OUT/counted")
    expect_at_least "$milliseconds" 380
    expect_at_least "$(awk '{ print ($2 - $1) * 1000 + 20 }' "$OUT/span")" "$milliseconds"
    "$HOST" stat report -i "$OUT/cores.data" >replayed
    cmp replayed "$OUT/cores.live"
}

each_core_has_its_row() {
    expect_equal "$(sed -n 's/^S\(-*[0-9]*\).*-C\([0-9]*\) .* cpu-clock .*/\1 \2/p' "$OUT/cores.live" | sort)" \
        "$(sort -u "$OUT/cores")"
}

a_workload_has_its_known_shares() {
    expect_board_shares "$OUT/workload.data"
}

system_wide_has_user_and_kernel_names() {
    fold "$OUT/system.data" --sysroot "$SYSROOT"
    expect_at_least "$(share '^shares;work_' '^shares;')" 25
    expect_at_least "$(share '^dd;.*chacha' '^dd;')" 3 # 13 to 86, by board
    "$HOST" report -i "$OUT/system.data" --sysroot "$SYSROOT" --sort sym >symbols
    sed -n 's/.*\[k\] \([^ ]*\).*/\1/p' symbols >names
    expect_at_least "$(wc -l <names)" 5
    expect_equal "$(grep -vxFf "$OUT/kernel_names" names || :)" ""
}
