# shellcheck shell=sh
# For the tests of libperflet; sourced after tests/lib.sh.

STAGE=$SCRATCH/stage
export INSTALLED="$STAGE/opt/perflet"
make -s install-library BUILD="${BUILD#"$ROOT"/}" DESTDIR="$STAGE" PREFIX=/opt/perflet || exit

# check_example: runs ./example, which touches 16 pages, and reads its capture.
check_example() {
    need_events
    ./example >live
    expect_near "$(awk '/^page-faults/ { print $2 }' live)" 17 1
    "$HOST" stat report -i example.data >table 2>&1
    expect_match table "stats for 'touching memory':"
    expect_equal "$(awk '/page-faults/ { print $2, $1 }' table)" "$(grep page-faults live)"
}
