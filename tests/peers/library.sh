#!/bin/sh
# libperflet through pkg-config: from C, from C++, and inside a shared object.
. tests/lib.sh
. tests/support/library.sh

export PKG_CONFIG_LIBDIR="$INSTALLED/lib/pkgconfig" PKG_CONFIG_SYSROOT_DIR="$STAGE"

# build COMPILER ARGUMENT...
build() {
    need pkg-config "$1"
    # shellcheck disable=SC2046
    "$@" -Wall -Wextra -pedantic -Werror "$ROOT/platform/library/example.c" -x none \
        $(pkg-config --cflags --libs perflet)
}

from_c() {
    build cc -o example
    expect_equal "perflet $(pkg-config --modversion perflet)" "$("$PERFLET" --version)"
    check_example
}

from_cxx() {
    build g++ -x c++ -o example
    check_example
}

in_a_shared_object() {
    build cc -shared -fPIC -o libexample.so
    nm -D libexample.so >exported
    expect_match exported 'T perflet_open'
    expect_no_match exported perflet_internal
    cc "$PWD/libexample.so" -o example
    check_example
}

run_cases from_c from_cxx in_a_shared_object
