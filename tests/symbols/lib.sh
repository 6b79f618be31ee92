# shellcheck shell=sh
# Captures with samples at chosen places, for the tests of files and symbols.

PROGRAM=$ROOT/tests/symbols/program.c
export PERF_BUILDID_DIR="$SCRATCH/no-cache"

# build FILE [FLAG...]: with debug information, and a build-id unless the flags say otherwise.
build() {
    built=$1
    shift
    mkdir -p "$(dirname "$built")"
    cc -O1 -g -Wl,--build-id "$@" "$PROGRAM" -o "$built"
}

# sweep FILE [PATH [LINE]]: writes perflet.data with a sample every 8 bytes of the first 32 KiB of a
# program, which the board has as PATH. FILE gives its identity; LINE goes first.
sweep() {
    {
        echo "${3:-hostname board}"
        echo "map 10000 8000 0 $1 ${2:-/usr/bin/app}"
        awk 'BEGIN { for (at = 65536; at < 98304; at += 8) printf "user %x\n", at }'
    } | "$TOOLS/place_samples" perflet.data
}

# names OPTION...: leaves the stacks of perflet.data in `out`, and the messages in `err`.
names() {
    expect_status 0 "$HOST" export --format folded "$@"
}

expect_named() {
    names "$@"
    expect_match out ';private_work [0-9]'
    expect_equal "$(cat err)" ''
}

# expect_unnamed MESSAGE OPTION...
expect_unnamed() {
    complaint=$1
    shift
    names "$@"
    expect_no_match out 'private_work'
    expect_match err "$complaint"
}

# leaves OPTION...: the function of each sample of perflet.data, in order, on one line.
leaves() {
    "$HOST" script -F ip,sym -G "$@" 2>err | awk '{ $1 = ""; printf "%s%s", (NR > 1 ? "," : ""), substr($0, 2) }'
}
