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

# same_script FILE OPTION...: but for the names that perf gets wrong, in PLTs and ld.so's start.
same_script() {
    "$PERF" script -f -i "$@" >theirs
    "$HOST" script -i "$@" >ours
    sed -Ei 's/ ([^ ]*@plt|_dl_start_user|_start)(\+0x[0-9a-f]+)?( |$)/ [unknown]\3/' theirs ours
    [ -s ours ]
    diff theirs ours
}
