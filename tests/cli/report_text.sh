#!/bin/sh
# How report lays out its text, and what it says to bad input.
. tests/lib.sh

CAPTURE=$SCRATCH/capture
"$TOOLS/write_samples" "$CAPTURE" cycles idle <<'END'
0 5000000 0 7 7 app 500 app:main;app:draw;libc.so:memcpy
0 5001000 1 7 7 app 300 app:main;app:load;libc.so:memcpy
0 5002000 1 7 7 app 4 app:main;app:rare;libc.so:memcpy
0 5003000 1 7 8 io 100 app:main;kernel:sys_read
0 5004000 1 7 8 io 96 cut;app:?stripped
lost 12
throttle
END

# Compares the command's output, without trailing spaces, with standard input.
prints() {
    expect_status 0 "$HOST" report -i "$CAPTURE" "$@" </dev/null
    sed 's/ *$//' out >got
    diff - got || fail "other text from: $*"
}

the_table_is_laid_out_as_perf_does() {
    prints --stdio -n -g none --percent-limit 9 <<'END'
#
# Total Lost Samples: 12
# Throttled: 1 times; the kernel took no samples meanwhile, so lower the rate
#
# Samples: 5  of event 'cycles'
# Event count (approx.): 1000
#
# Children      Self       Samples  Command  Shared Object      Symbol
# ........  ........  ............  .......  .................  ......................
#
    80.40%    80.40%             3  app      libc.so            [.] memcpy
    80.40%     0.00%             0  app      app                [.] main
    50.00%     0.00%             0  app      app                [.] draw
    30.00%     0.00%             0  app      app                [.] load
    10.00%    10.00%             1  io       [kernel.kallsyms]  [k] sys_read
    10.00%     0.00%             0  io       app                [.] main
     9.60%     9.60%             1  io       app                [.] 0x0000000000000701


END
}

thresholds_prune_graphs_and_cut_stacks_are_marked() {
    prints -q --no-children --sort sym --dsos libc.so,app <<'END'
    80.40%  [.] memcpy
            |
            |--50.00%--draw
            |          main
            |
             --30.00%--load
                       main

     9.60%  [.] 0x0000000000000701
            |
            ---[cut short]



END
    prints -q --no-children -S memcpy --sort dso,sym -g fractal,40 <<'END'
    80.40%  libc.so
            |
            ---memcpy
               |
               |--62.19%--draw
               |          main
               |
                --37.81%--[...]



END
    prints -q --no-children -S memcpy --sort sym -g folded,0,2,caller,count <<'END'
    80.40%  [.] memcpy
1 main;draw;memcpy
1 main;load;memcpy


END
}

a_filter_with_one_value_replaces_its_column() {
    expect_status 0 "$HOST" report -i "$CAPTURE" -g none --comms io
    expect_match out '^# comm: io$'
    expect_match out '^# Children +Self  Shared Object +Symbol'
}

a_hierarchy_nests_in_the_order_of_sort() {
    prints --hierarchy -g none --fields dso,sample --sort comm --comms io --percent-limit 10 -q <<'END'
             2     io
                1     [kernel.kallsyms]


END
}

stats_count_the_records() {
    expect_status 0 "$HOST" report -i "$CAPTURE" --stats
    expect_match out '^ +SAMPLE events: +5  \('
    expect_match out '^ +COMM events: +3  \('
    expect_match out '^ +LOST events: +1  \('
    expect_equal "$(grep -A 1 '^idle stats:' out | awk 'END { print $3 }')" 0
}

a_process_is_named_for_its_main_thread_as_it_ended() {
    "$TOOLS/write_samples" capture cycles <<'END'
0 5000000 0 7 7 sh 1 app:main
0 5001000 0 7 7 server 1 app:main
0 5002000 0 7 8 worker 2 app:main
END
    expect_status 0 "$HOST" report -i capture -q -g none -t , -F pid,tid,period
    expect_equal "$(grep . out | xargs)" "7:server,7:server,2 7:server,8:worker,2"
}

hostile_names_stay_text() {
    "$TOOLS/write_samples" capture cycles <<'END'
0 5000000 0 7 7 =1+1 3 a%1b[2J:main;a%1b[2J:f<int,%20char>%3b%0ax
0 5001000 0 8 8 "a,b%ff 2 lib:%1b]0%3btitle%07
END
    for mode in --children --hierarchy -gfolded -gflat '-t,' --sort=pid,srcline; do
        expect_status 0 "$HOST" report -i capture "$mode"
        expect_equal "$(tr -d '\n -~' <out | wc -c)" 0
    done
    expect_status 0 "$HOST" report -i capture -q -g none -t , -F period,comm,sym --no-children
    expect_equal "$(sed -n 1p out)" "3,'=1+1,[.] f<int. char>;\\x0ax"
    expect_equal "$(sed -n 2p out)" '2,"""a.b\xff",[.] \x1b]0;title\x07'
    expect_status 0 "$HOST" report -i capture -q -g folded -S 'f<int, char>;\x0ax,none' --no-children
    expect_match out '^60.00% f<int, char>\.\\x0ax;main$'
    expect_status 0 "$HOST" report -i capture -q -g none -S 'operator<<,f<int, char>;\x0ax'
    expect_match out '60.00%.* f<int, char>'
}

# refuses STATUS MESSAGE OPTION...
refuses() {
    status=$1 pattern=$2
    shift 2
    expect_status "$status" "$HOST" report -i "$CAPTURE" "$@"
    expect_match err "$pattern"
    [ ! -s out ] || fail "output from: $*"
}

a_filter_that_matches_nothing_says_what_is_there() {
    refuses 1 'comms matches no sample; the capture has app, io$' --comms ap
    refuses 1 'pid matches no sample; the capture has 7 ' --pid 8
    refuses 1 'tid matches no sample; the capture has 7 \(app\), 8 \(io\)$' --tid 9
    refuses 1 'cpu matches no sample; the capture has 1, 0$' --cpu 3
    refuses 1 'dsos matches no sample; the capture has libc.so, ' --dsos libc.so.6
    refuses 1 'symbols matches no sample; the capture has memcpy, ' --symbols MemCopy
    refuses 1 'runs from 5.000000 to 5.004000' --time 6,7
    refuses 1 "'idle' has no samples; these events have: cycles" --event idle
    "$TOOLS/write_samples" empty cycles </dev/null
    expect_status 1 "$HOST" report -i empty
    expect_match err 'empty has no samples of cycles; record for longer'
    printf 'flush\n0 5000000 0 7 7 app 1 app:main\n' | "$TOOLS/write_samples" whole cycles
    head -c $(($(wc -c <whole) - 5)) whole >torn
    expect_status 0 "$HOST" report -i torn
    expect_match err 'torn has no samples that can be read'
}

bad_options_are_refused_with_the_choices() {
    refuses 2 "unknown key 'function'; the keys are comm pid .* symbol" --sort comm,function
    refuses 2 "unknown key ''" --fields ,
    refuses 2 "unknown word 'dwarf'; give graph, fractal" -g dwarf
    refuses 2 'from 0 to 100' --percent-limit 101
    refuses 2 'from 0 to 100' --percent-limit nan
    refuses 2 "'app' is not a number; for names use --comms" --pid app
    refuses 2 'such as 0-3,8' --cpu 1-
    refuses 2 'ends before it starts' --time 7,6
    refuses 2 'START,STOP' --time 10%/11
    refuses 2 'such as 10ms' --time-quantum 0ms
    refuses 2 'cannot read nothing' --comms file://nothing
    expect_status 1 "$HOST" report -i - --time 10%/2 <"$CAPTURE"
    expect_match err 'needs a file'
}

output_cut_short_ends_quietly() {
    awk -v seed=3 -v count=3000 -f "$ROOT/tests/support/random_samples.awk" |
        "$TOOLS/write_samples" capture cycles misses
    "$HOST" report -i capture -g graph,0 2>err | head -n 1 >out
    expect_equal "$(cat out err)" '#'
}

the_deepest_stack_is_shown_whole() {
    awk 'BEGIN { for (i = 1; i < 1024; i++) s = s "app:f" i % 2 ";"; print "0 5000000 0 7 7 app 1", s "app:leaf" }' |
        "$TOOLS/write_samples" capture cycles
    expect_status 0 "$HOST" report -i capture -q -t , -F sym,overhead_children -g folded
    expect_equal "$(grep -c ',100.00%$' out)" 3
    expect_equal "$(awk -F ';' 'NF > most { most = NF } END { print most }' out)" 1024
}

run_cases the_table_is_laid_out_as_perf_does thresholds_prune_graphs_and_cut_stacks_are_marked \
    a_filter_with_one_value_replaces_its_column a_hierarchy_nests_in_the_order_of_sort \
    stats_count_the_records \
    a_process_is_named_for_its_main_thread_as_it_ended hostile_names_stay_text \
    a_filter_that_matches_nothing_says_what_is_there bad_options_are_refused_with_the_choices \
    output_cut_short_ends_quietly the_deepest_stack_is_shown_whole
