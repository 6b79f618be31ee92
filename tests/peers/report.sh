#!/bin/sh
# report and diff on real recordings: beside perf, and with debug information.
. tests/lib.sh

SOURCE=$ROOT/tests/workloads/inlined.c

perf_capture() {
    need perf
    need_events
    [ -f "$SCRATCH/perf.data" ] ||
        perf record -q -N -e cpu-clock:u,task-clock:u --sample-cpu -c 500000 -g \
            -o "$SCRATCH/perf.data" -- "$WORKLOADS/shares" 300 >/dev/null
}

# Entries that tie may come in another order, so the lines are compared as a set. For a caller with
# no name perf gives the address in the process, not in the file.
lines_of() {
    "$@" -i "$SCRATCH/perf.data" --stdio --no-inline | sed 's/ *$//; s/0x[0-9a-f]*/0x/g' |
        grep -Ev '^#?$|Tip:|To display' | sort
}

same_as_perf() {
    lines_of perf report "$@" >wanted
    lines_of "$HOST" report "$@" >got
    expect_match got '%'
    diff wanted got || fail "not as perf: $*"
}

tables_equal_perfs() {
    perf_capture
    same_as_perf -g none --sort comm,dso -n --show-total-period --show-cpu-utilization
    same_as_perf -g none --no-children --sort pid,cpu,time
    same_as_perf -g none --group --sort dso -n
    same_as_perf -g none --hierarchy --sort comm,dso
}

# The limit leaves out the loader, for which perf may have other names.
graphs_equal_perfs() {
    perf_capture
    for style in graph,5,callee graph,5,caller fractal,5,callee flat,5,caller folded,5,count; do
        same_as_perf --no-children --sort comm,sym --percent-limit 5 -g "$style" -q
    done
    same_as_perf --sort comm,sym --percent-limit 5 -g graph,5 -q
}

line_of() {
    echo "inlined.c:$(grep -n "the $1 line" "$SOURCE" | cut -d : -f 1)"
}

lines_and_inlined_functions_are_shown() {
    need addr2line
    need_events
    "$PERFLET" record -e cpu-clock:u -F 4000 -g -- "$WORKLOADS/inlined"
    expect_status 0 "$HOST" report -q -t , -g none --no-children --sort srcline,sym
    expect_match out "^(9[0-9]|100)\\...%,$(line_of hot),\\[.\\] outer_function\$"
    expect_status 0 "$HOST" report -q -t , -g none --sort sym,srcline --inline
    expect_match out "^(9[0-9]|100)\\...%,(9[0-9]|100)\\...%,\\[.\\] inner_loop \\(inlined\\),$(line_of hot)\$"
    expect_match out "^(9[0-9]|100)\\...%,0\\...%,\\[.\\] outer_function,$(line_of calling)\$"
    expect_status 0 "$HOST" report -q --no-children --inline -g folded,callee,srcline
    expect_match out "% inner_loop \\(inlined\\) $(line_of hot);outer_function $(line_of calling);main "
}

# Both builds ran from the same path, where neither is any more.
each_side_of_a_diff_has_its_own_sysroot() {
    need cc
    need_events
    level=0
    for side in old new; do
        mkdir -p "$side$PWD"
        cc "-O$((level += 1))" -Douter_function="${side}_function" "$SOURCE" -o program
        "$PERFLET" record -e cpu-clock:u -o "$side.data" -- ./program
        mv program "$side$PWD"
    done
    expect_status 0 "$HOST" diff old.data new.data --old-sysroot old --new-sysroot new -t ,
    expect_match out '^(9[0-9]|100)\...%,-[0-9.]+%,program,\[.\] old_function$'
    expect_match out '^0.00%,\+(9[0-9]|100)\...%,program,\[.\] new_function$'
    expect_status 0 "$HOST" diff old.data new.data --old-sysroot new --new-sysroot old
    expect_no_match out _function
}

run_cases tables_equal_perfs graphs_equal_perfs lines_and_inlined_functions_are_shown \
    each_side_of_a_diff_has_its_own_sysroot
