#!/bin/sh
# run.sh BUILD: profiles a workload with known shares and shows its report; where perf events are
# denied, shows that of a capture from an emulated board.
set -eu
build=$1

show() {
    printf '\n$ %s\n' "$*"
    "$@"
}

echo "The workload spends 60% of its time in work_sixty, 30% in work_thirty and 10% in work_ten."
if refusal=$("$build/perflet" stat -e task-clock true 2>&1); then
    capture=$build/perflet.data
    show "$build/perflet" record -g -o "$capture" -- "$build/tests/workloads/shares" 2000
else
    capture=tests/captures/v1/aarch64/self_contained.perflet
    printf '\nIt cannot be profiled here:\n  %s\n' "$refusal"
    case $refusal in
    *sysctl*) echo "  To allow it until the next boot: sudo sysctl ${refusal##*sysctl }" ;;
    *seccomp*) echo "  In Docker, start the container with --cap-add PERFMON (or --cap-add SYS_ADMIN)." ;;
    esac
    printf '\nThis report is of the same workload, RECORDED EARLIER on an emulated aarch64 board.\n'
fi

show "$build/perflet-host" report -i "$capture" --no-children --percent-limit 2
