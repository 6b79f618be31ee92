#!/bin/sh
# What perflet exports, read by perf and pprof. PERF names the perf to use.
. tests/lib.sh
. tests/support/perf.sh

# Each sample's line, without the padding that differs between versions of perf.
heads() {
    "$@" -G -F comm,pid,tid,cpu,time,period,event,ip,dso | tr -s ' '
}

perf_sees_the_same_samples() {
    need_perf_events
    "$PERFLET" record -F 4000 -e cpu-clock:u,page-faults:u -- sh -c "$BUSY 50 & $BUSY 50; wait"
    heads "$HOST" script >ours
    expect_match ours 'shares .*cpu-clock'
    expect_match ours 'page-faults'
    "$HOST" export --format perf -o file
    heads "$PERF" script -i file | diff ours -
    "$HOST" export --format perf | heads "$PERF" script -i - | diff ours -
    heads "$HOST" script -i file | diff ours -
    "$HOST" export --format perf | heads "$HOST" script -i - | diff ours -
}

chains_are_written_unwound() {
    need_perf_events
    "$PERFLET" record --call-graph dwarf -e cpu-clock:u -- "$BUSY" 200
    "$HOST" export --format perf -o file
    "$PERF" evlist -v -i file >attr
    expect_no_match attr STACK_USER
    "$HOST" report -g none -t '|' -F overhead_children,overhead,dso,sym | rows | grep shares >ours
    expect_match ours 'big_caller'
    "$PERF" report -i file -g none -t '|' -F overhead_children,overhead,dso,sym | rows | grep shares | diff ours -
}

groups_survive() {
    need_perf_events
    "$PERFLET" record -e '{cpu-clock,page-faults}:u' -- "$BUSY" 30
    "$HOST" export --format perf -o file
    "$PERF" evlist -g -i file >out
    expect_match out '^\{cpu-clock.*,page-faults.*\}'
}

kernel_names_go_beside_the_file() {
    need_perf_events
    need_root
    "$PERFLET" record -e cpu-clock:k -- dd if=/dev/zero of=/dev/null bs=1 count=300000
    expect_status 0 "$HOST" export --format perf -o file
    expect_match err 'kallsyms=file.kallsyms'
    "$HOST" script -F ip,sym >ours
    expect_match ours 'write'
    "$PERF" script -i file --kallsyms=file.kallsyms -F ip,sym | diff ours -
}

perf_sees_the_same_counts() {
    need_perf_events
    for options in '' '-I 10' '-r 2'; do
        # shellcheck disable=SC2086
        "$PERFLET" stat record $options -e page-faults:u -- "$BUSY" 30 2>/dev/null
        "$HOST" stat report -x, | sed 's/,page-faults.*//' >ours
        "$HOST" export --format perf -o file
        "$HOST" export --format perf >piped
        for file in file piped; do
            "$PERF" stat -x, report -i $file 2>&1 | sed 's/,page-faults.*//' | diff ours -
        done
    done
}

cpu_maps_and_topology_survive() {
    need "$PERF"
    "$TOOLS/perf_data" cpus=range aggregation=2 >counts
    "$HOST" export --format perf -i counts -o file
    "$PERF" stat -x, report -i file 2>out
    expect_match out '^S0,2,5000,,cycles'
    expect_match out '^S1,2,18000,,instructions'
    # The map's record: its kind is 1, a mask, of one 4-byte word with CPUs 1 to 4.
    od -An -v -tx1 file | tr -d ' \n' | grep -q 4a00000000001800010001000400.e000000
}

pprof_sees_the_same_profile() {
    need_events
    need go gzip readelf
    "$PERFLET" record -g -e cpu-clock:u -- "$BUSY" 200
    "$HOST" export --format pprof -o profile
    "$HOST" export --format folded | awk '/work_sixty [0-9]+$/ { self += $NF } /;big_caller/ { all += $NF }
        END { print self "ns", all "ns" }' >wanted
    go tool pprof -top -unit ns profile >top
    expect_equal "$(awk '$6 == "work_sixty" { self = $1 } $6 == "big_caller" { all = $4 }
        END { print self, all }' top)" "$(cat wanted)"
    expect_match top '^File: shares'
    expect_match top "^Build ID: $(readelf -n "$BUSY" | sed -n 's/.*Build ID: //p')"
    expect_match top '^Type: cpu'
    go tool pprof -tags profile >tags
    expect_match tags '%\): shares$'
}

perf_sees_the_waits() {
    need "$PERF"
    "$TOOLS/write_waits" p 2
    "$HOST" export --format perf -i p.0 -i p.1 -o file
    "$PERF" script -i file -F period,event |
        awk '{ sum[$2] += $1 } END { print sum["off-cpu:"], sum["runnable:"] }' >sums
    expect_equal "$(cat sums)" '1200000000 30000000'
}

pprof_sees_the_waits() {
    need go gzip
    "$TOOLS/write_waits" p 2
    "$HOST" export --format pprof -i p.0 -i p.1 -o profile
    go tool pprof -top -unit ms -sample_index off-cpu profile >top
    expect_match top '^ +1000ms .* lock$'
    expect_match top '^ +200ms .* nap$'
    go tool pprof -top -unit ms -sample_index runnable profile >top
    expect_match top '^ +20ms .* nap$'
}

run_cases perf_sees_the_same_samples chains_are_written_unwound groups_survive \
    kernel_names_go_beside_the_file perf_sees_the_same_counts cpu_maps_and_topology_survive \
    pprof_sees_the_same_profile \
    perf_sees_the_waits pprof_sees_the_waits
