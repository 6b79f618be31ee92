# shellcheck shell=sh
# For the tests of `stat`; sourced after tests/lib.sh.

FAULTS=$WORKLOADS/faults
# A program that has the workers of start_workers take their faults once.
ONE_ROUND='echo >&3 && read -r done <&4'
export FAULTS ONE_ROUND

# start_workers PAGES THREADS: sets $workers to their process, which ends with the case.
start_workers() {
    mkfifo to_workers from_workers
    "$FAULTS" "$@" <to_workers >from_workers &
    export workers=$!
    exec 3>to_workers 4<from_workers
    read -r _ <&4
}

# field FILE REGEX N: that comma-separated field of the lines that match.
field() {
    grep -aE -- "$2" "$1" | cut -d, -f "$3"
}
