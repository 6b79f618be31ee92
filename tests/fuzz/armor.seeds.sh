#!/bin/sh
set -eu
. tests/lib.sh
"$PERFLET" record --armor -g -- "$WORKLOADS/shares" 20 2>/dev/null | head -n 48 >"$1/log"
sed '2d;5d' "$1/log" | fold -w 30 | sed 's/^/\x1b[1m[ 1.5] /' >"$1/damaged"
sed '2d;5d' "$1/log" | tr -d '{}' | base64 -d >"$1/packets"
