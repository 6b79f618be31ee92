#!/bin/sh
# The command-line tests of `stat`, run against perf.
if command -v perf >/dev/null; then
    PERFLET=perf exec sh tests/cli/stat.sh
fi
echo "skip stat_same_cases: perf is not installed"
