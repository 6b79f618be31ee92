#!/bin/sh
# run.sh [PART]...: prints the benchmark tables as Markdown. README.md gives the method.
set -eu
[ $# -gt 0 ] || set -- streams recorder counting graphs host growth board
for part in "$@"; do
    sh "tests/bench/parts/$part.sh"
done
