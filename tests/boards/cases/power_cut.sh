# shellcheck shell=sh disable=SC2034,SC2153
# The board is reset with no warning while it records to ext4, whose own writeback takes 30 s.
BOARDS=armv7
CHECKS=at_most_five_seconds_are_lost

prepare() {
    add_program shares -O1 -g -fno-optimize-sibling-calls tests/workloads/shares.c
}

at_most_five_seconds_are_lost() {
    PATH=$PATH:/usr/sbin:/sbin
    need mkfs.ext4 e2fsck debugfs
    mkfs.ext4 -q disk 32M
    cat >job <<'JOB'
mkdir /mnt && mount -t ext4 /dev/disk /mnt || exit
perflet record -o /mnt/capture shares 100000 &
sleep 8
flushes=$(awk '{ print $16 }' "/sys/block/$(readlink /dev/disk)/stat")
read -r now _ </proc/uptime
echo "<0>cut at $now after $flushes flushes" >/dev/kmsg
echo b >/proc/sysrq-trigger
JOB
    DISK=disk MODULES='crc32c_generic ext4' expect_status 1 "$ROOT/tests/boards/boot.sh" "$BOARD" job \
        board "$BOARD_PERFLET" "$SYSROOT$BIN/shares"
    expect_match board/console.log 'cut at'
    e2fsck -fy disk || [ $? = 1 ]
    debugfs -R 'dump capture capture' disk

    cut=$(sed -n 's/.*cut at \([0-9.]*\) .*/\1/p' board/console.log)
    last=$("$TOOLS/dump_records" capture | awk '$1 == "sample" { time = $2 } END { print time / 1e9 }')
    echo "cut at $cut, last sample at $last"
    expect_near "$last" "$cut" 5
    expect_at_least 12 "$(sed -n 's/.* after \([0-9]*\) flushes.*/\1/p' board/console.log)"
    expect_equal "$(fact capture complete)" false
    expect_board_shares capture
}
