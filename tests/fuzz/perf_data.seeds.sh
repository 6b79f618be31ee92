#!/bin/sh
. tests/lib.sh

for words in '' big pipe 'fields narrow' 'pipe fields big' zstd=83 killed cpus=list 'cpus=mask8 pipe' cpus=range; do
    # shellcheck disable=SC2086
    "$TOOLS/perf_data" samples=4 $words >"$1/built $words"
done
find "$ROOT/../shared/perf-data/" -name '*.data' -size -41 -exec cp -f {} "$1" \; 2>/dev/null || true
