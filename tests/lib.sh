# shellcheck shell=sh
# Sourced by every test script. A case is a function, given to run_cases; it runs under `set -e` in
# an empty folder of its own, and what it prints is shown only if it fails.

ROOT=$(pwd)
BUILD=${BUILD:-$ROOT/build/native}
export PERFLET="${PERFLET:-$BUILD/perflet}" HOST="$BUILD/perflet-host"
export TOOLS="$BUILD/tests/tools" WORKLOADS="$BUILD/tests/workloads" LC_ALL=C
# What the programs and a nested make would take from the caller.
unset CROSS_COMPILE NO_COLOR PERF_BUILDID_DIR MAKEFLAGS MAKELEVEL
# Shared by the cases of one script.
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
SKIPPED=77

run_cases() {
    for case_name in "$@"; do
        mkdir "$SCRATCH/$case_name"
        (
            set -e
            cd "$SCRATCH/$case_name"
            "$case_name"
        ) >"$SCRATCH/case.log" 2>&1
        case $? in
        0) echo "ok $case_name" ;;
        "$SKIPPED") echo "skip $case_name: $(tail -n 1 "$SCRATCH/case.log")" ;;
        *) echo "not ok $case_name" && tail -n 60 "$SCRATCH/case.log" | sed 's/^/# /' ;;
        esac
    done
}

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "$*"
    exit "$SKIPPED"
}

need() {
    for tool in "$@"; do
        command -v "$tool" >/dev/null || skip "$tool is not installed"
    done
}

# Skips with perflet's own explanation where this user may not open events.
need_events() {
    reason=$("$PERFLET" stat -e task-clock true 2>&1) || skip "$(echo "$reason" | tr '\n' ' ')"
}

need_root() {
    [ "$(id -u)" = 0 ] || skip "needs root"
}

# expect_status N COMMAND...: leaves the command's output in the files out and err.
expect_status() {
    wanted=$1 got=0
    shift
    "$@" >out 2>err || got=$?
    [ "$got" = "$wanted" ] || fail "status $got, not $wanted, from: $* $(cat err)"
}

# expect_match FILE REGEX
expect_match() {
    grep -aEq -- "$2" "$1" || fail "no match for '$2' in $1: $(head -n 40 "$1")"
}

expect_no_match() {
    [ -f "$1" ] || fail "there is no file $1"
    if grep -aE -- "$2" "$1"; then fail "unwanted match for '$2' in $1"; fi
}

expect_equal() {
    [ "$1" = "$2" ] || fail "got '$1', not '$2'"
}

expect_at_least() {
    awk -v a="$1" -v b="$2" 'BEGIN { exit !(a ~ /[0-9]/ && b ~ /[0-9]/ && a + 0 >= b + 0) }' ||
        fail "got '$1', not '$2' or more"
}

# expect_near VALUE WANTED TOLERANCE
expect_near() {
    awk -v a="$1" -v b="$2" -v d="$3" 'BEGIN { exit !(a ~ /[0-9]/ && b ~ /[0-9]/ && a - b <= d && b - a <= d) }' ||
        fail "got '$1', not $2 within $3"
}
