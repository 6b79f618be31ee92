# shellcheck shell=sh
# For tests that hold perflet against perf. PERF may name another build of it.

PERF=${PERF:-perf}
# Each case has a build-id cache of its own.
export HOME=. DEBUGINFOD_URLS=''
export BUSY="$WORKLOADS/shares"

need_perf_events() {
    need "$PERF"
    "$PERF" stat -e task-clock:u true >/dev/null 2>&1 || skip "perf may not open events"
}

# A report's lines without its comments or padding, sorted.
rows() {
    sed '/^#/d; /^ *$/d; s/  *|/|/g; s/|  */|/g; s/^ *//; s/ *$//' | sort
}

# same_script FILE OPTION...
same_script() {
    "$PERF" script -f -i "$@" >theirs
    "$HOST" script -i "$@" >ours
    [ -s ours ]
    diff theirs ours
}
