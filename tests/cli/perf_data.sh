#!/bin/sh
# Reading perf.data: constructed files in every form, and the public ones.
. tests/lib.sh

PUBLIC=$ROOT/../shared/perf-data

# What tests/tools/perf_data.c says its N samples are.
as_built() {
    awk -v n="$1" 'BEGIN { for (i = 0; i < n; i++) {
        name = i < int(n / 2) ? "first" : "second"
        printf "%s [%03d] 1.%06d: %d %s: %x (/no/such/%s)\n", name, i % 2, i, i + 1,
            i % 3 ? "cycles" : "instructions", 4198400 + i % 16, name } }'
}

samples_of() {
    "$HOST" script -G -F comm,cpu,time,period,event,ip,dso -i "$1" 2>err | tr -s ' ' | sed 's/^ //'
}

# reads_as_built WORDS...: each argument describes one file.
reads_as_built() {
    as_built 200 >wanted
    for words in "$@"; do
        echo "$words"
        # shellcheck disable=SC2086
        "$TOOLS/perf_data" $words >file
        samples_of file | diff wanted -
        expect_no_match err 'incomplete|skips'
        "$HOST" info -i - <file >out
        expect_match out x86_64
    done
}

either_byte_order_and_word_size() {
    reads_as_built '' big 'big narrow' narrow pipe 'pipe big' first-version 'first-version big'
}

any_attr_size() {
    reads_as_built attr=64 attr=72 attr=100 'attr=144 big' attr=1024 'pipe attr=64' 'pipe attr=200 big'
}

both_compressed_kinds() {
    need zstd
    reads_as_built zstd=81 zstd=83 'zstd=81 pipe' 'zstd=83 pipe big' 'zstd=83 unmarked fields'
    as_built 20000 >wanted
    "$TOOLS/perf_data" zstd=81 samples=20000 >file
    samples_of file | cmp wanted -
}

a_missing_zstd_is_named() {
    "$TOOLS/perf_data" zstd=81 >file
    expect_status 1 env PATH=/nowhere "$HOST" script -i file
    expect_match err 'compressed.*zstd'
}

every_sample_field_is_stepped_over() {
    reads_as_built fields 'fields big' 'fields counters'
    for words in '' big counters; do
        "$TOOLS/perf_data" fields samples=1 $words >file
        expect_equal "$("$TOOLS/dump_records" file | sed -n 's/^word //p' | xargs)" '7000 7001 7002 0 5001 0 5003'
    done
    "$TOOLS/perf_data" fields samples=1 big narrow >file
    expect_equal "$("$TOOLS/dump_records" file | sed -n 's/^word //p' | xargs)" '7000 7001 7002 0 5001 0 5003 0 5005 0 5007'
}

pipes_of_any_age() {
    reads_as_built 'pipe mark=0' 'pipe mark=33' 'pipe newer mark=201' newer
    for mark in 0 32 33; do
        "$TOOLS/perf_data" pipe mark=$mark | "$HOST" report -i - --group --no-children -g none -s comm >out
        expect_match out '^ +[0-9.]+% +[0-9.]+% +second'
    done
}

a_malformed_feature_is_named() {
    "$TOOLS/perf_data" pipe malformed=12 >file
    expect_status 1 "$HOST" report -i file
    expect_match err 'feature record 12 is malformed'
    "$TOOLS/perf_data" pipe mark=4000 >file
    expect_status 1 "$HOST" script -i file
    expect_match err 'feature record 4000 is malformed'
    "$TOOLS/perf_data" malformed=3 >file
    expect_equal "$(samples_of file | wc -l)" 200
    expect_match err 'feature section 3 '
}

# One CPU's records all come before the other's, and are more than fits in memory.
a_big_file_with_no_rounds_is_ordered() {
    "$TOOLS/perf_data" unmarked samples=150000 burst=75000 >file
    as_built 150000 >wanted
    samples_of file | cmp wanted -
    expect_status 1 env TMPDIR=/nowhere "$HOST" script -i file
    expect_match err TMPDIR
    "$TOOLS/perf_data" samples=150000 >file
    expect_status 0 env TMPDIR=/nowhere "$HOST" info -i file
}

a_killed_perf_still_gives_its_samples() {
    "$TOOLS/perf_data" killed >file
    as_built 200 | sed 's/s:/s:uh:/' >wanted
    samples_of file | diff wanted -
    expect_match err 'perf did not finish it'
    "$HOST" info --json -i file >out
    expect_match out '"complete": *false'
}

a_cut_file_gives_only_true_samples() {
    "$TOOLS/perf_data" samples=20 burst=20 >whole
    as_built 20 | cut -d' ' -f2-4 >wanted
    for size in 9 17 103 200 376 377 700 1501 2000 $(($(wc -c <whole) - 1)); do
        head -c "$size" whole >file
        expect_status $((size < 376)) "$HOST" script -F cpu,time,period -i file
        expect_match err 'cut short'
        tr -s ' ' <out | sed 's/ $//' | grep -vxFf wanted && fail "made up at $size"
    done
    expect_equal "$(wc -l <out)" 20
}

counts_with_every_kind_of_map() {
    printf 'CPU%s\n' 1,2000,cycles 2,3000,cycles 3,4000,cycles 4,5000,cycles \
        1,4000,instructions 2,6000,instructions 3,8000,instructions 4,10000,instructions >wanted
    for kind in list mask4 mask8 range; do
        for words in '' big 'pipe threads-first' 'positions big pipe'; do
            # shellcheck disable=SC2086
            "$TOOLS/perf_data" cpus=$kind $words >file
            expect_status 0 "$HOST" stat report -i file -A -x,
            cut -d, -f1,2,4 out | diff wanted -
            expect_equal "$(cat err)" ''
        done
    done
    "$TOOLS/perf_data" cpus=list extra >file
    expect_status 0 "$HOST" stat report -i file -A -x,
    cut -d, -f1,2,4 out | diff wanted -
    expect_match err 'cpu map'
}

counts_keep_their_aggregation() {
    "$TOOLS/perf_data" cpus=range aggregation=2 >file
    expect_status 0 "$HOST" stat report -i file -x,
    expect_match out '^S1,2,9000,,cycles'
    for by_core in 'version=4.19 aggregation=3' 'version=6.1 aggregation=4' 'version=6.12 aggregation=6'; do
        # shellcheck disable=SC2086
        "$TOOLS/perf_data" cpus=range $by_core >file
        expect_status 0 "$HOST" stat report -i file -x,
        expect_match out '^S1-D0-C0,1,5000,,cycles'
    done
}

need_public_files() {
    [ -f "$PUBLIC/expected.tsv" ] || skip "the public files are not in $PUBLIC"
}

public_files_give_their_counts() {
    need_public_files
    need zstd
    sed 1d "$PUBLIC/expected.tsv" | while read -r name samples arch _; do
        echo "$name"
        expect_status 0 "$HOST" info --json -i "$PUBLIC/$name"
        expect_match out "\"samples\": *$samples,"
        expect_match out '"complete": *true'
        [ "$arch" = unrecorded ] || expect_match out "\"arch\": *\"$arch\""
    done
}

hardware_trace_is_skipped_and_named() {
    need_public_files
    expect_status 0 "$HOST" script -i "$PUBLIC/x86_64-linux4.14-intel-pt.data"
    expect_match err 'skips: hardware trace'
    expect_equal "$(wc -l <out)" 15
}

embedded_symbols_name_samples() {
    need_public_files
    expect_status 0 "$HOST" script --no-demangle -i "$PUBLIC/simpleperf-aarch64-offcpu.data"
    expect_match out '_Z11RunFunctionv\+0x.* \(/data/local/tmp/simpleperf_runtest_run_and_sleep64\)'
    expect_match out ' sched:sched_switch:'
    expect_status 0 "$HOST" script -i "$PUBLIC/simpleperf-aarch64-attr136.data"
    expect_equal "$(awk 'NR > 1 { sub(/\+.*/, "", $2); print $2 }' out | xargs)" \
        '_raw_spin_unlock_irq swake_up_all rcu_gp_cleanup rcu_gp_kthread kthread ret_from_fork'
    expect_status 0 "$HOST" script -i "$PUBLIC/simpleperf-aarch64-tracepoint.data"
    expect_match out 'sched:sched_switch: prev_comm=sleep prev_pid=[0-9]+ prev_prio=120 prev_state=S ==> '
    expect_status 0 "$HOST" script -i "$PUBLIC/hiperf-aarch64-callchains.data"
    expect_match out 'std::__h::mutex::unlock\(\)\+0x.* \(/system/lib/libc\+\+.so\)'
}

run_cases either_byte_order_and_word_size any_attr_size both_compressed_kinds \
    a_missing_zstd_is_named every_sample_field_is_stepped_over pipes_of_any_age \
    a_malformed_feature_is_named a_big_file_with_no_rounds_is_ordered \
    a_killed_perf_still_gives_its_samples a_cut_file_gives_only_true_samples \
    counts_with_every_kind_of_map counts_keep_their_aggregation public_files_give_their_counts \
    hardware_trace_is_skipped_and_named embedded_symbols_name_samples
