#!/bin/sh
# Short captures of each kind: they fit in one frame.
. tests/lib.sh
cd "$1" || exit 1
"$PERFLET" record -o flat -e cpu-clock,page-faults -- "$WORKLOADS/shares" 20
"$PERFLET" record -o chains --call-graph fp -- sh -c "'$WORKLOADS/shares' 20; true"
"$PERFLET" record -o stacks --call-graph dwarf,512 -- "$WORKLOADS/shares" 10
"$PERFLET" record -o waits --off-cpu -- "$WORKLOADS/shares" 5 periodic
"$PERFLET" stat record -o counts true
