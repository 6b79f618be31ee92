#!/bin/sh
# perf.data that perf wrote, read by both. PERF names the perf to use.
. tests/lib.sh
. tests/support/perf.sh

PUBLIC=$ROOT/../shared/perf-data

# The constructed files of tests/cli/perf_data.sh are what they claim to be.
perf_reads_the_constructed_files() {
    need perf
    for words in '' big 'big narrow' pipe attr=64 fields zstd=81; do
        # shellcheck disable=SC2086
        "$TOOLS/perf_data" $words >file
        same_script file -G -F comm,tid,cpu,time,period,event,ip,dso
    done
}

public_files_agree_by_command_and_object() {
    need perf zstd
    [ -f "$PUBLIC/expected.tsv" ] || skip "the public files are not in $PUBLIC"
    sed 1d "$PUBLIC/expected.tsv" | while read -r name samples _ _ _ perf_reads; do
        if [ "$perf_reads" = no ] || [ "$samples" = 0 ]; then continue; fi
        echo "$name"
        set -- -i "$PUBLIC/$name" --no-group --no-children -g none -t '|' -F period,comm,dso
        "$PERF" report -f --itrace=e --no-branch-stack -w 20,30,60 "$@" 2>/dev/null | rows >theirs
        "$HOST" report "$@" | rows >ours
        [ -s ours ]
        # perf takes hiperf's second, empty kernel mapping for the kernel.
        case $name in hiperf*) sed -i '/\[kernel\|\[unknown/d' theirs ours ;; esac
        diff theirs ours
    done
}

script_has_perfs_layout() {
    need_perf_events
    "$PERF" record -q -o flat --sample-cpu -e cpu-clock:u,page-faults:u "$BUSY" 60
    for fields in '' comm,pid,tid,cpu,time ip,sym pid,ip,dso tid,period,event -period +misc,+pid; do
        same_script flat ${fields:+-F} ${fields:+"$fields"}
    done
    same_script flat --ns
    "$PERF" record -q -o chains -g -e cpu-clock:u "$BUSY" 60
    same_script chains
    same_script chains -G
    same_script chains -F comm,tid
    same_script chains -F ip,sym --max-stack 2
}

task_and_sample_counts() {
    awk '$1 ~ /^(COMM|FORK|EXIT|SAMPLE)$/ { print $1, $3 }' | sort
}

# This file names its thread late, so the reader gives that name twice.
stats_count_what_perf_counts() {
    need perf
    file=$PUBLIC/aarch64-perf4.0-three-events.data
    [ -f "$file" ] || skip "the public files are not in $PUBLIC"
    "$PERF" report -f --stats -i "$file" | task_and_sample_counts >theirs
    "$HOST" report --stats -i "$file" | task_and_sample_counts >ours
    expect_match ours '^COMM'
    diff theirs ours
}

every_way_of_recording() {
    need_perf_events
    need zstd
    for options in -z --threads '--threads -z' --buildid-mmap '-d -W --sample-identifier -I' --overwrite; do
        echo "$options"
        rm -rf file
        # shellcheck disable=SC2086
        "$PERF" record -q -o file $options -e cpu-clock:u sh -c "$BUSY 60 & $BUSY 60; wait"
        same_script file -F comm,tid,time,period,ip,dso
    done
    "$PERF" record -q -o group -e '{cpu-clock,page-faults}:uS' "$BUSY" 60
    same_script group -F tid,time,period,event,ip
    "$PERF" record -q -o - -z -e cpu-clock:u "$BUSY" 60 >piped
    same_script piped -F comm,tid,time,period,ip,dso
}

tracepoint_fields_are_perfs() {
    need_perf_events
    need_root
    need unshare
    events='sched:sched_switch,sched:sched_process_*,raw_syscalls:*,signal:*,task:*'
    # shellcheck disable=SC2016
    unshare -m sh -c 'mount -t tracefs none /sys/kernel/tracing || true
        perf record -q -o file -e "$1" sh -c "sleep 0.01; true" &&
        perf record -q -o - -e "$1" sh -c "sleep 0.01; true" >piped' sh "$events" || skip "tracefs cannot be used"
    same_script file
    "$HOST" script -i - <piped >ours
    perf script -i - <piped | diff - ours
    "$HOST" export --format perf -i file -o again
    "$HOST" script -i file >ours
    perf script -i again | diff - ours
    "$HOST" export --format perf -i file | perf script -i - | diff - ours
}

a_killed_perfs_samples_are_read() {
    need_perf_events
    # shellcheck disable=SC2016
    "$PERF" record -q -m 2 -o file -e cpu-clock:u sh -c '"$1" 300; kill -9 $PPID' sh "$BUSY" || true
    expect_status 0 "$HOST" report -i file --sort sym
    expect_match err 'perf did not finish it'
    expect_match out ' work_sixty'
}

counts_replay_as_perfs() {
    need_perf_events
    "$PERF" stat record -o file -e page-faults:u,task-clock:u "$BUSY" 60 2>/dev/null
    "$PERF" stat record -I 10 -e page-faults:u "$BUSY" 60 2>/dev/null | cat >piped
    for file in file piped; do
        "$PERF" stat -x, report -i $file 2>&1 | cut -d, -f1-5 >theirs
        expect_status 0 "$HOST" stat report -x, -i $file
        cut -d, -f1-5 out | diff theirs -
    done
}

# Lists the names that perf's known errors touch, and fails on any other difference in a frame:
# - it looks up a return address itself, not the call before it, so a call that ends a function is
#   charged to the next one;
# - it misses or leaves nameless some PLT entries;
# - it keeps a process's mappings past its exec, where a false frame may hit them;
# - it discards a whole chain that holds a false frame of -1.
names_that_perf_gets_wrong() {
    "$PERF" script -i file -F tid,ip,sym,symoff --max-stack 1024 >their_frames
    "$HOST" script -i file -F tid,ip,sym,symoff | awk -v RS= -F '\n' '
        function name(frame) { gsub(/^[ \t]*[0-9a-f]+ |\+0x[0-9a-f]+$/, "", frame); return frame }
        function explained(their, our, is_caller) {
            return count == 1 || our ~ /@plt/ ||
                is_caller && (their ~ /\+0x0$/ || their ~ /\[unknown/ || our ~ /^\t +7[0-9a-f]+ \[unknown/)
        }
        {
            getline sample <"their_frames"
            count = split(sample, theirs, "\n")
            for (i = 2; i <= NF || i <= count; i++) {
                if (name(theirs[i]) == name($i)) continue
                if (!explained(theirs[i], $i, i > 2)) { print theirs[i], $i >"/dev/stderr"; exit 1 }
                if (i <= count) print "] " name(theirs[i])
                print "] " name($i)
            }
        }'
}

# Addresses with no name are left out, as perf shows them in several ways.
figures() {
    "$@" -i file -g none -t '|' -F overhead_children,overhead,dso,sym --max-stack 1024 | rows |
        grep -v '] 0x\|] 0000' | grep -vFf wrong
}

real_programs_agree_by_symbol() {
    need_perf_events
    need python3 cc
    for program in "python3 -c 'import json, re; re.findall(\"[0-9]+\", json.dumps(list(range(200000))))'" \
        "cc -O2 -I'$ROOT' -c '$ROOT/core/text.c'"; do
        "$PERF" record -q -g -e cpu-clock:u -o file sh -c "$program"
        names_that_perf_gets_wrong >wrong
        figures "$PERF" report >theirs
        figures "$HOST" report >ours
        [ "$(wc -l <ours)" -gt 20 ]
        diff theirs ours
    done
}

run_cases perf_reads_the_constructed_files public_files_agree_by_command_and_object \
    script_has_perfs_layout stats_count_what_perf_counts every_way_of_recording tracepoint_fields_are_perfs \
    a_killed_perfs_samples_are_read counts_replay_as_perfs real_programs_agree_by_symbol
