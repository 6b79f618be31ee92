#!/bin/sh
# Finding the board's files on the host, and refusing those that do not match.
. tests/lib.sh
. tests/symbols/lib.sh

NO_ID=-Wl,--build-id=none
build "$SCRATCH/with-id"
build "$SCRATCH/no-id" $NO_ID
build "$SCRATCH/other-with-id" -DBUILD_NUMBER=2
build "$SCRATCH/other-no-id" -DBUILD_NUMBER=2 $NO_ID

# put PROGRAM PATH [strip|debug]
put() {
    mkdir -p "$(dirname "$2")"
    case ${3:-} in
    strip) need objcopy && objcopy --strip-all "$SCRATCH/$1" "$2" ;;
    debug) need objcopy && objcopy --only-keep-debug "$SCRATCH/$1" "$2" ;;
    *) cp "$SCRATCH/$1" "$2" ;;
    esac
}

build_id_of() {
    need readelf
    readelf -n "$SCRATCH/$1" | sed -n 's|.*Build ID: \(..\)|\1/|p'
}

root_file_system() {
    for program in with-id no-id; do
        put $program "my root[1]/usr/bin/app"
        sweep "$SCRATCH/$program"
        expect_named --sysroot "my root[1]"
        expect_named --symfs "my root[1]/"
    done
}

absolute_links_stay_within_the_sysroot() {
    put no-id root/dev/opt/real
    mkdir root/usr
    ln -s /dev/opt root/usr/bin
    ln -s ../../../../../dev/opt/real root/dev/opt/app
    sweep -
    expect_named --sysroot root
    ln -sf "$SCRATCH/no-id" root/dev/opt/app
    expect_unnamed 'app: not found' --sysroot root
    ln -sf app root/dev/opt/app
    expect_unnamed 'app: not found' --sysroot root
}

buildroot_output() {
    put no-id output/target/usr/bin/app strip
    put other-no-id output/build/app-0.9/app
    sweep output/target/usr/bin/app
    expect_unnamed 'stripped, and .*/app-0.9/app is another build' --sysroot output
    put no-id output/build/app-1.0/app_unstripped
    expect_named --sysroot output
    rm -r output/build
    put no-id output/host/x86_64-buildroot-linux-musl/sysroot/usr/bin/app
    ln -s "$PWD/output/host/x86_64-buildroot-linux-musl/sysroot" output/staging
    expect_named --sysroot output
}

yocto_debug_trees() {
    put no-id app debug
    put no-id rootfs/usr/bin/app strip
    objcopy --add-gnu-debuglink=app rootfs/usr/bin/app
    sweep rootfs/usr/bin/app
    expect_unnamed 'app is stripped' --sysroot rootfs
    put other-no-id rootfs-dbg/usr/bin/.debug/app debug
    expect_unnamed 'stripped, and .*/.debug/app is another build' --sysroot rootfs
    mv app rootfs-dbg/usr/bin/.debug/app
    expect_named --sysroot rootfs
    mkdir -p rootfs/usr/lib/debug/usr/bin
    mv rootfs-dbg/usr/bin/.debug/app rootfs/usr/lib/debug/usr/bin/app
    expect_named --sysroot rootfs
}

# As sstrip does, but for cutting the file.
drop_section_table() {
    [ "$(od -An -j4 -N1 -tu1 "$1" | tr -d ' ')" = 2 ] || skip "not a 64-bit host"
    dd if=/dev/zero of="$1" bs=1 seek=40 count=8 conv=notrunc
    dd if=/dev/zero of="$1" bs=1 seek=60 count=4 conv=notrunc
}

openwrt_build_folder() {
    board=openwrt/build_dir/target-x86_64_musl/root-x86/usr/bin/app
    build $board $NO_ID -rdynamic
    cp $board unstripped
    drop_section_table $board
    sweep $board
    expect_unnamed 'only exported functions' --sysroot openwrt
    expect_match out ';public_work '
    mkdir -p openwrt/staging_dir/target-x86_64_musl/root-x86/usr/bin
    mv unstripped openwrt/staging_dir/target-x86_64_musl/root-x86/usr/bin/app
    expect_named --sysroot openwrt
}

build_id_tree_alone() {
    sweep "$SCRATCH/with-id"
    put with-id whole/app
    names --sysroot whole
    grep 'work\|main\|_start' out | grep -v @plt >wanted
    put with-id "root/usr/lib/debug/.build-id/$(build_id_of with-id).debug" debug
    expect_named --sysroot root
    grep 'work\|main\|_start' out | grep -v @plt | cmp - wanted
}

prelinking_moves_only_the_runtime_file() {
    need objcopy addr2line
    build linked -no-pie -Wl,--build-id=0x0123456789abcdef,-Ttext-segment=0x400000
    build root/usr/bin/app -no-pie -s -Wl,--build-id=0x0123456789abcdef,-Ttext-segment=0x800000
    objcopy --only-keep-debug linked root/usr/bin/app.debug
    sweep root/usr/bin/app
    expect_named --sysroot root
    "$HOST" report --sysroot root --sort sym,srcline | grep 'private_work *program.c:'
}

perfs_cache() {
    sweep "$SCRATCH/with-id"
    put with-id "cache/.build-id/$(build_id_of with-id)/elf"
    PERF_BUILDID_DIR=$PWD/cache expect_named
}

mini_debug_info() {
    need xz
    put with-id mini debug
    objcopy --strip-debug mini
    xz mini
    put with-id root/usr/bin/app strip
    objcopy --add-section .gnu_debugdata=mini.xz root/usr/bin/app
    sweep root/usr/bin/app
    expect_named --sysroot root
    expect_status 0 env PATH=/nowhere "$HOST" report --sysroot root
    expect_match err 'MiniDebugInfo: xz is not installed'
}

stale_builds_are_refused() {
    for program in with-id no-id; do
        put other-$program root/usr/bin/app
        sweep "$SCRATCH/$program"
        expect_unnamed '100.00%  /usr/bin/app: .*/root/usr/bin/app is another build' --sysroot root
        expect_match err "looked in .*/root"
        put $program elsewhere/any-name
        expect_named --sysroot root --sysroot elsewhere
        rm -r elsewhere
    done
    sweep changed
    expect_unnamed 'replaced on the board' --sysroot root
}

the_hosts_own_files_must_match() {
    sweep "$SCRATCH/no-id" "$SCRATCH/no-id"
    expect_named
    sweep "$SCRATCH/other-no-id" "$SCRATCH/no-id"
    expect_unnamed 'give --sysroot'
    sweep - "$SCRATCH/no-id"
    expect_unnamed 'give --sysroot'
}

captures_made_here_need_no_identity() {
    [ "$(uname -m)" = x86_64 ] || skip "the constructed capture is of an x86-64 machine"
    put no-id app
    sweep - "$PWD/app" "hostname $(uname -n)"
    expect_named
    touch -t 200101010000 perflet.data
    expect_unnamed 'has changed since the capture'
}

without_identity_a_name_must_be_of_one_build() {
    [ "$(uname -m)" = x86_64 ] || skip "the constructed capture is of an x86-64 machine"
    put no-id tree/one/app
    sweep - /usr/bin/app 'arch aarch64'
    expect_unnamed 'is for another architecture' --sysroot tree
    sweep -
    expect_named --sysroot tree
    put other-no-id tree/two/app
    expect_unnamed 'several builds' --sysroot tree
}

only_regular_files_are_read() {
    mkdir -p root/usr/bin root/tmp
    mkfifo root/usr/bin/app root/tmp/perf-4194301.map
    sweep "$SCRATCH/with-id"
    expect_unnamed 'not a regular file' --sysroot root
    sweep - //anon
    expect_unnamed 'no JIT map' --sysroot root
    sweep "$SCRATCH/with-id" "$PWD/root/usr/bin/app" "hostname $(uname -n)"
    expect_unnamed 'symbols are missing'
}

damage_costs_one_file() {
    mkdir -p root/usr/bin
    sweep "$SCRATCH/with-id"
    for size in 0 10 70 2000 $(($(wc -c <"$SCRATCH/with-id") - 100)); do
        head -c $size "$SCRATCH/with-id" >root/usr/bin/app
        expect_unnamed 'empty|cut short' --sysroot root
    done
}

unusable_paths_are_refused() {
    sweep -
    expect_status 1 "$HOST" report --sysroot nowhere
    expect_match err 'sysroot nowhere: No such file'
    expect_status 1 "$HOST" report --sysroot perflet.data
    expect_match err 'not a folder'
    expect_status 1 "$HOST" report --vmlinux perflet.data
    expect_match err 'not an ELF file'
    expect_status 1 "$HOST" report --kallsyms perflet.data
    expect_match err 'lists no symbols'
    echo '0000000000000000 T _text' >hidden
    expect_status 1 "$HOST" report --kallsyms hidden
    expect_match err 'kptr_restrict'
}

run_cases root_file_system absolute_links_stay_within_the_sysroot buildroot_output \
    yocto_debug_trees openwrt_build_folder build_id_tree_alone perfs_cache mini_debug_info \
    prelinking_moves_only_the_runtime_file \
    stale_builds_are_refused the_hosts_own_files_must_match captures_made_here_need_no_identity \
    without_identity_a_name_must_be_of_one_build only_regular_files_are_read damage_costs_one_file \
    unusable_paths_are_refused
