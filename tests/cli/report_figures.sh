#!/bin/sh
# report's figures for a constructed capture, in each mode, against those that awk works out.
. tests/lib.sh

SELF=overhead,overhead_sys,overhead_us,sample,period
ALL=overhead_children,overhead_children_sys,overhead_children_us,$SELF
SAMPLES=$SCRATCH/samples CAPTURE=$SCRATCH/capture
awk -v seed=7 -v count=600 -f tests/support/random_samples.awk >"$SAMPLES"
"$TOOLS/write_samples" "$CAPTURE" cycles misses <"$SAMPLES"

# expect VARIABLE=VALUE...: leaves what the model gives in `wanted`.
expect() {
    for setting in "$@"; do
        set -- "$@" -v "$setting"
        shift
    done
    awk "$@" -f "$ROOT/tests/support/expected_report.awk" "$SAMPLES" | sort >wanted
    [ -s wanted ] || fail "the model gives nothing for $*"
}

same_as_wanted() {
    sort >got
    diff wanted got || fail "the figures differ"
}

report() {
    "$HOST" report -q -t , -g none "$@" | grep .
}

# check KEYS OPTION...
check() {
    keys=$1
    shift
    report -i "$CAPTURE" --event cycles -F "$keys,$ALL" "$@" | same_as_wanted
}

each_key_collapses_rightly() {
    for keys in sym dso comm pid tid cpu socket time comm,dso,sym dso,cpu time,pid,sym; do
        expect keys="$keys"
        check "$keys"
    done
}

self_overhead_alone() {
    expect keys=comm,sym self_only=1
    report -i "$CAPTURE" --event cycles --no-children -F "comm,sym,$SELF" | same_as_wanted
    "$TOOLS/write_samples" --flat flat cycles misses <"$SAMPLES"
    report -i flat --event cycles -F "comm,sym,$SELF" | same_as_wanted
}

filters_on_threads_keep_the_whole() {
    expect keys=sym comms=encoder,logger
    check sym --comms encoder,logger
    expect keys=tid,sym pids=10,30 tids=11,30
    check tid,sym --pid 10,30 --tid 11 --tid 30
    printf 'encoder \r\n\r\nlogger' >list
    expect keys=sym comms=encoder,logger relative=1
    check sym --comms file://list --percentage relative
}

filters_on_code_keep_accumulated_figures() {
    expect keys=dso,sym dsos=libz.so,libc.so
    check dso,sym --dsos libz.so,/board/libc.so
    expect keys=sym symbols=walk,init
    check sym --symbols walk,init
    expect keys=comm symbols=walk,schedule relative=1
    check comm --symbols walk,schedule --percentage relative
    expect keys=sym dsos=libz.so relative=1 self_only=1
    report -i "$CAPTURE" --event cycles -F "sym,$SELF" -d libz.so --percentage relative |
        same_as_wanted
}

filters_on_cpu_and_time_narrow_the_whole() {
    expect keys=cpu,sym cpus=0,2,3
    check cpu,sym --cpu 0,2-3
    expect keys=sym start=5100000 stop=5250000
    check sym --time 5.1,5.25
    check sym --time '5.1,5.2 5.15,5.25'
    expect keys=sym start=5400000
    check sym --time 5.4,
    # The samples span 599 ms.
    expect keys=sym start=5149750 stop=5299499
    check sym --time 25%/2
    check sym --time 25%-40%,40%-50%
    expect keys=sym start=5299500
    check sym --time 50%-100%
}

max_stack_keeps_the_innermost() {
    for most in 1 3; do
        expect keys=sym max_stack="$most"
        check sym --max-stack "$most"
    done
}

a_group_has_a_column_an_event() {
    expect keys=comm,sym events=0,1
    report -i "$CAPTURE" --group -F "comm,sym,$ALL" | same_as_wanted
    "$TOOLS/write_samples" - cycles misses <"$SAMPLES" | report -i - --group -F "comm,sym,$ALL" |
        same_as_wanted
    "$TOOLS/write_samples" --group grouped cycles misses <"$SAMPLES"
    report -i grouped -F "comm,sym,$ALL" | same_as_wanted

    expect keys=sym events=1
    mv wanted second
    expect keys=sym
    sort -o wanted wanted second
    report -i grouped --no-group -F "sym,$ALL" | same_as_wanted
    report -i "$CAPTURE" -F "sym,$ALL" | same_as_wanted
}

several_captures_merge() {
    mkdir boards
    sed -n 1,200p "$SAMPLES" | "$TOOLS/write_samples" boards/a cycles misses
    sed 1,200d "$SAMPLES" | awk '{ $1 = !$1 } 1' | "$TOOLS/write_samples" boards/b misses cycles
    # Each part lays out its functions anew, so namesakes cannot be matched from one to the other.
    others=main,parse,walk,emit,memcpy,qsort,deflate,sys_read,schedule
    expect keys=comm,dso,sym symbols=$others
    report -i boards/a -i boards/b --event cycles -S $others -F "comm,dso,sym,$ALL" | same_as_wanted
    report -i boards --event cycles -S $others -F "comm,dso,sym,$ALL" | same_as_wanted
}

each_level_of_a_hierarchy_adds_up() {
    for keys in comm comm,dso comm,dso,sym; do
        expect keys="$keys"
        awk -F , '{
            for (i = 1; i <= NF - 8; i++) printf "%s,", $i
            print $i "," $(i + 3)
        }' wanted
    done | sort >levels
    mv levels wanted
    report -i "$CAPTURE" --event cycles --hierarchy --children | awk -F , '{
        level = (match($0, /[^ ]/) - 1) / 3
        path[level] = (level ? path[level - 1] : "") $3 ","
        print path[level] substr($1, RSTART) "," $2
    }' | same_as_wanted
}

percent_limit_hides_small_entries() {
    expect keys=sym
    awk -F , '$2 + 0 >= 20' wanted >large
    mv large wanted
    check sym --percent-limit 20
}

rows_are_in_order() {
    report -i "$CAPTURE" --event cycles >children
    sort -c -s -t , -k 1,1nr children
    report -i "$CAPTURE" --event cycles --no-children >self
    sort -c -s -t , -k 1,1nr self
    report -i "$CAPTURE" --event cycles --no-children --sort time,overhead,sym >by_time
    sort -c -s -t , -k 2,2n -k 1,1nr by_time
    report -i "$CAPTURE" --event cycles -F sample,sym >by_samples
    sort -c -s -t , -k 1,1nr by_samples
    report -i "$CAPTURE" --group --group-sort-idx 1 -F period,sym >by_second
    sort -c -s -k 2,2nr by_second
}

# Turns any form of graph with periods back into each entry's paths.
paths_of() {
    awk '
    function leave(depth) {
        for (; top > depth; top--)
            if (rest[top]) print entry, rest[top], path[top]
    }
    function enter(column, period, name, i) {
        for (i = top; i && columns[i] >= column; i--) continue
        leave(i)
        rest[top] -= period
        path[top + 1] = (top ? path[top] ";" : "") name
        columns[++top] = column
        rest[top] = period
    }
    match($0, /,/) { leave(0); entry = substr($0, 1, RSTART); total = substr($0, RSTART + 1); next }
    /^[0-9]+ / { print entry, $0; next }
    /^ +[0-9]+$/ { total = $1; getline; sub(/^ +/, ""); enter(0, total, $0); next }
    match($0, /--[0-9]+--/) {
        enter(RSTART, substr($0, RSTART + 2, RLENGTH - 4) + 0, substr($0, RSTART + RLENGTH))
        next
    }
    match($0, /---/) { enter(0, total + 0, substr($0, RSTART + 3)); next }
    match($0, /[^ |]/) { path[top] = path[top] ";" substr($0, RSTART) }
    END { leave(0) }'
}

# check_graph FIELDS STYLE
check_graph() {
    "$HOST" report -i "$CAPTURE" --event cycles -q -t , -F "$1" -g "$2,0,period" | paths_of |
        same_as_wanted
}

call_graphs_hold_every_path() {
    for keys in sym dso; do
        for order in caller callee; do
            expect keys="$keys" paths="$order"
            check_graph "$keys,overhead_children" "folded,$order"
            check_graph "$keys,overhead_children" "flat,$order"
            expect keys="$keys" paths="$order" self_only=1
            for form in folded graph fractal; do
                check_graph "$keys,period" "$form,$order"
            done
        done
    done
}

run_cases each_key_collapses_rightly self_overhead_alone filters_on_threads_keep_the_whole \
    filters_on_code_keep_accumulated_figures filters_on_cpu_and_time_narrow_the_whole \
    max_stack_keeps_the_innermost a_group_has_a_column_an_event several_captures_merge \
    each_level_of_a_hierarchy_adds_up percent_limit_hides_small_entries rows_are_in_order \
    call_graphs_hold_every_path
