#!/bin/sh
# describe.sh FOLDER: what the host reads in each of one board's captures. $HOST is perflet-host.
set -eu
cd "$1"

show() {
    "$HOST" "$@" -i "$capture" --sysroot .
}

for capture in *.perflet armour.log pieces; do
    echo "== $capture"
    "$HOST" info -i "$capture" | grep -E '^(arch|kernel|captures|samples|lost|complete) '
    case $capture in
    counts.* | syscalls.*) "$HOST" stat report -x , -i "$capture" ;;
    tracepoints.*) show script -F comm,tid,cpu,time,event,trace ;;
    self_contained.*) "$HOST" export --format folded -i "$capture" ;;
    *)
        show script -G -F comm,tid,cpu,time,period,event,ip | tr -s ' '
        if [ "$capture" = off_cpu.perflet ]; then set -- --event off-cpu; else set --; fi
        show export --format folded "$@" | LC_ALL=C sort
        ;;
    esac
done
