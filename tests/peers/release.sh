#!/bin/sh
# What a user or a distribution does with the source: pack it, clone it, cross-build it, install it.
. tests/lib.sh
. tests/record/lib.sh
unset TARGET CC CFLAGS LDFLAGS

VERSION=$("$PERFLET" --version | cut -d ' ' -f 2)

# checkout FOLDER: the working tree as a repository of its own.
checkout() {
    need git
    mkdir "$1"
    (cd "$ROOT" && cp -R .gitignore LICENSE Makefile arch core platform tests toolchains "$OLDPWD/$1")
    git -C "$1" init -q
    git -C "$1" add -A
    git -C "$1" -c user.name=test -c user.email= commit -qm source
}

# does_the_main_job PERFLET HOST
does_the_main_job() {
    cp "$WORKLOADS/shares" .
    "$1" stat record -e page-faults true 2>live
    "$2" stat report >replayed 2>&1
    cmp live replayed
    "$1" record -g -F 4000 -- ./shares 500
    HOST=$2 fold perflet.data
    expect_shares 3
    expect_callers
}

# installs_and_works SOURCE MAKE-ARGUMENT...: the source is gone by the time that the programs run.
installs_and_works() {
    make -s -j2 -C "$@"
    touch built
    make -s -C "$@" PREFIX="$PWD/a prefix" install
    expect_equal "$(find "$1" -newer built)" '' # or sudo would leave root's files there
    rm -rf "$1"
    for file in lib/libperflet.a include/perflet.h share/man/man1/perflet.1 share/man/man1/perflet-host.1 \
        share/bash-completion/completions/perflet share/bash-completion/completions/perflet-host; do
        [ -s "a prefix/$file" ] || fail "$file was not installed"
    done
    does_the_main_job "a prefix/bin/perflet" "a prefix/bin/perflet-host"
}

dist_is_the_same_from_any_checkout() {
    "$ROOT/toolchains/cc" armv7 --version >/dev/null || skip "no cross toolchain"
    checkout first
    echo secret >first/core/untracked
    make -s -j2 -C first dist TARGETS=armv7
    (umask 077 && git clone -q first second && TZ=Asia/Tokyo make -s -C second dist-source)
    cmp first/build/dist/*.tar.gz second/build/dist/*.tar.gz
    cd first/build/dist
    sha256sum -c SHA256SUMS >../checked
    expect_equal "$(cut -d : -f 1 ../checked | xargs)" "perflet-$VERSION.tar.gz perflet-$VERSION-armv7"
    tar -tf ./*.tar.gz >../packed
    expect_no_match ../packed 'untracked|/build/'
}

the_archive_installs() {
    need_events
    checkout source
    make -s -C source dist-source
    tar -xf "source/build/dist/perflet-$VERSION.tar.gz"
    rm -rf source
    installs_and_works "perflet-$VERSION" CFLAGS=-O0
}

a_clone_installs_with_clang() {
    need_events
    need clang
    checkout source
    git clone -q "file://$PWD/source" clone
    rm -rf source
    installs_and_works clone CC=clang CC_FOR_BUILD=clang CFLAGS=-O0
}

musl_from_gcc_does_the_main_job() {
    need_events
    need musl-gcc
    make -s -j2 -C "$ROOT" TARGET=own CC=musl-gcc BUILD="$PWD/own"
    does_the_main_job own/perflet "$HOST"
}

# as_a_recipe COMMAND...: with the source read-only, no network, and a git that fails the test.
as_a_recipe() {
    # shellcheck disable=SC2016
    PATH=$PWD/traps:$PATH unshare -mn sh -c 'mount --bind -o ro "$0" "$0" && exec "$@"' "$ROOT" "$@"
    [ ! -e traps/git.ran ] || fail "the build ran git"
}

# The tools and flags come as OpenWrt gives them: MIPS16, hardening, and an ARCH of its own.
a_recipe_cross_builds_and_stages() {
    need_root
    need mipsel-linux-gnu-gcc qemu-mipsel-static unshare mount readelf
    mkdir traps
    # shellcheck disable=SC2016
    printf '#!/bin/sh\ntouch "$0.ran"\n' >traps/git
    chmod +x traps/git
    as_a_recipe env CC='mipsel-linux-gnu-gcc -march=24kc' AR=mipsel-linux-gnu-ar NM=mipsel-linux-gnu-nm \
        CFLAGS='-Os -mips16 -minterlink-mips16 -fstack-protector -Werror=format-security' \
        CPPFLAGS='-D_FORTIFY_SOURCE=1 -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64' LDFLAGS=-Wl,-z,now,-rpath,/marked \
        make -s -j2 -C "$ROOT" ARCH=mipsel BUILD="$PWD/objects" DESTDIR="$PWD/stage" PREFIX=/usr \
        LIBDIR=/usr/lib32 MANUALS=perflet install-board install-library install-manuals

    expect_equal "$(cd stage/usr && find . -type f | sort | xargs)" "./bin/perflet ./include/perflet.h \
./lib32/libperflet.a ./lib32/pkgconfig/perflet.pc ./share/bash-completion/completions/perflet \
./share/man/man1/perflet.1"
    expect_match stage/usr/share/man/man1/perflet.1 'switch\\-output'
    expect_no_match stage/usr/lib32/pkgconfig/perflet.pc stage
    readelf -dsW stage/usr/bin/perflet >elf
    expect_match elf 'PATH.*/marked'
    expect_match elf 'MIPS16'
    expect_equal "$(qemu-mipsel-static -L /usr/mipsel-linux-gnu stage/usr/bin/perflet --version)" "perflet $VERSION"
    mipsel-linux-gnu-gcc -Istage/usr/include "$ROOT/platform/library/example.c" -Lstage/usr/lib32 -lperflet
}

the_recipes_name_this_version_and_licence() {
    cd "$ROOT/toolchains"
    expect_match buildroot/package/perflet/perflet.mk "^PERFLET_VERSION = $VERSION\$"
    expect_match openwrt/perflet/Makefile "^PKG_VERSION:=$VERSION\$"
    expect_match "yocto/meta-perflet/recipes-devtools/perflet/perflet_$VERSION.bb" \
        "LICENSE;md5=$(md5sum <../LICENSE | cut -d ' ' -f 1)"
}

run_cases dist_is_the_same_from_any_checkout the_archive_installs a_clone_installs_with_clang \
    musl_from_gcc_does_the_main_job a_recipe_cross_builds_and_stages the_recipes_name_this_version_and_licence
