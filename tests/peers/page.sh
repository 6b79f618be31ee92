#!/bin/sh
# The exported page in Chromium. The cases share one browser, so they are in tests/page/cases.mjs.
. tests/lib.sh

for tool in chromium node; do
    command -v "$tool" >/dev/null || { echo "skip page: $tool is not installed" && exit; }
done
export ROOT
cd "$SCRATCH" && TMPDIR=$SCRATCH node "$ROOT/tests/page/cases.mjs"
