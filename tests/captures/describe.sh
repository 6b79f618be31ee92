#!/bin/sh
# describe.sh CAPTURE: what the host reads in one of the captures of v1/. $HOST is perflet-host.
set -eu
capture=$1

"$HOST" info --json -i "$capture" | grep -E '^  "(arch|kernel|samples|lost|complete)"'
case $capture in
*/counts.* | */syscalls.*) "$HOST" stat report -x , -i "$capture" 2>&1 ;;
*/tracepoint.*) "$HOST" script -i "$capture" -F comm,tid,cpu,time,event,trace ;;
*/stack_copies.* | */armour.*)
    sysroot=$(mktemp -d)
    trap 'rm -rf "$sysroot"' EXIT
    mkdir "$sysroot/bin"
    cp "${capture%/*}/shares.armv7" "$sysroot/bin/shares"
    "$HOST" export --format folded -i "$capture" --sysroot "$sysroot"
    ;;
*/self_contained.*) "$HOST" export --format folded -i "$capture" ;;
*/off_cpu.*) "$HOST" script -i "$capture" -G -F comm,tid,cpu,time,period,event ;;
*) "$HOST" script -i "$capture" -F comm,tid,cpu,time,period,event,ip,sym ;;
esac
