#!/bin/sh
# Real programs, unwound by perf and by us from the same stack copies.
. tests/lib.sh

# Reads `script` output; prints how many stacks reach the C library's start-up code.
count_whole() {
    awk 'BEGIN { RS = "" } /__libc_start|_dl_start/ { whole++ } END { print whole + 0 }'
}

matches_perf() {
    need perf "$1"
    need_events
    perf --buildid-dir "$PWD/ids" record -q -e cpu-clock -F 499 --call-graph dwarf -o perf.data -- "$@" >/dev/null
    theirs=$(perf --buildid-dir "$PWD/ids" script --no-inline --max-stack 1024 -F comm,ip,sym | count_whole)
    ours=$("$HOST" script -i perf.data -F comm,ip,sym | count_whole)
    [ "$theirs" -ge 20 ] || fail "perf has only $theirs whole stacks"
    [ "$ours" -ge "$theirs" ] || fail "$ours whole stacks, where perf has $theirs"
}

compiler() {
    printf '#include <map>\n#include <string>\nint main() { std::map<std::string, int> m; return m["a"]; }\n' >map.cc
    matches_perf g++ -O2 -c map.cc
}

interpreter() {
    matches_perf python3 -c 'import json
for i in range(8000): json.loads(json.dumps([{"a": str(j)} for j in range(20)]))'
}

database() {
    matches_perf sqlite3 :memory: 'create table t as with recursive c(x) as
        (select 1 union all select x + 1 from c where x < 150000) select x, hex(randomblob(8)) y from c;
        create index i on t(y)'
}

run_cases compiler interpreter database
