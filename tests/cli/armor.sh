#!/bin/sh
# Captures read from terminal logs, as terminals and serial lines really leave them.
. tests/lib.sh
. tests/record/lib.sh

LOG=$SCRATCH/log

# Makes $LOG once: a capture of over a thousand lines, with its stacks in $LOG.folded.
need_log() {
    need_events
    [ ! -f "$LOG.folded" ] || return 0
    "$PERFLET" record --armor -o "$LOG" -F 10000 --call-graph dwarf -- "$WORKLOADS/shares" 700 2>"$LOG.err"
    fold "$LOG"
    mv folded "$LOG.folded"
}

expect_same_stacks() {
    fold "$1" 2>err
    cmp folded "$LOG.folded"
    expect_no_match err incomplete
}

lines_are_short_plain_text_that_hold_every_sample() {
    need_log
    expect_equal "$(grep -cvE '^[{][A-Za-z0-9+/]{76}[}]$' "$LOG")" 0
    expect_equal "$(fact "$LOG" samples)" "$(summary_count "$LOG.err" samples)"
    fold "$LOG"
    expect_shares 3
    expect_callers
}

what_a_terminal_adds_costs_nothing() {
    need_log
    {
        printf '\357\273\277Welcome\r\n\033]0;root@board\007\033[01;32mroot@board\033[0m:~# '
        awk '{
            at = 1 + NR % 77
            if (NR % 3 == 0) $0 = substr($0, 1, at) "[ 12." NR "] eth0: link {up}\r\n" substr($0, at + 1)
            if (NR % 3 == 1) $0 = substr($0, 1, at) "\033[1;31m" substr($0, at + 1) "\033[0m  "
            if (NR % 5 == 0) print "app[41]: {\"state\":1} ready\r"
            printf "[2027-01-02 10:00:%02d.123] %s\r\n", NR % 60, $0
        }' "$LOG"
        printf 'root@board:~# '
    } >decorated
    expect_same_stacks decorated
    command fold -w 40 "$LOG" | sed 's/^/10:00:01 > /' >wrapped
    expect_same_stacks wrapped
    tr '\n' '\r' <"$LOG" | expect_same_stacks -
    tr -d '\n' <"$LOG" | expect_same_stacks -
}

one_line_in_a_hundred_can_be_lost() {
    need_log
    for seed in 1 2 3 4 5; do
        awk -v seed=$seed 'BEGIN { srand(seed) }
            NR % 100 == 1 { chosen = NR + int(rand() * 100) }
            NR != chosen { print; next }
            NR % 3 == 0 { print substr($0, 1, 30) substr($0, 33) }
            NR % 3 == 1 { print substr($0, 1, 30) "xx" substr($0, 33) }' "$LOG" >damaged
        if cmp -s damaged "$LOG"; then fail "no line was damaged"; fi
        expect_same_stacks damaged
    done
}

a_gap_beyond_repair_is_reported() {
    need_log
    lines=$(wc -l <"$LOG")
    sed "$((lines * 2 / 3)),+30d" "$LOG" >damaged
    expect_equal "$(fact damaged complete 2>err)" false
    expect_match err "damaged is incomplete"
    expect_at_least "$(($(fact "$LOG" samples) - 1))" "$(fact damaged samples)"
    "$PERFLET" record --armor -g "$WORKLOADS/shares" 50 | sed 1,6d | cat "$LOG" - >damaged
    expect_equal "$(fact damaged complete 2>err)" false
    expect_match err "first lines of a capture"
}

a_log_may_hold_several_captures() {
    need_log
    head -n 40 "$LOG" >several
    "$PERFLET" record --armor -- sh -c "echo hello; exec '$WORKLOADS/shares' 50" >>several 2>err
    cat "$LOG" >>several
    expect_match several '^hello$'
    expect_at_least "$(fact several captures)" 2
    expect_at_least "$(fact several samples)" $(($(fact "$LOG" samples) + $(summary_count err samples)))
}

counts_pass_as_text_too() {
    need_events
    "$PERFLET" stat record --armor -o log -x , -e page-faults -- true 2>live
    "$HOST" stat report -i log >replayed
    cmp live replayed
}

lost_runs_stay_out_of_the_mean() {
    need_events
    "$PERFLET" stat record --armor -o log -x , -r 50 -e page-faults -- "$WORKLOADS/faults" 1000 2>live
    for lost in 1,12 40,52; do
        sed "${lost}d" log >damaged
        expect_status 0 "$HOST" stat report -i damaged
        expect_match err 'damage cost'
        expect_near "$(cut -d , -f 1 out)" "$(cut -d , -f 1 live)" 10
    done
}

a_log_without_armor_is_not_a_capture() {
    printf 'root@board:~# perflet record -a\r\n{abc}\r\n' >log
    expect_status 1 "$HOST" info -i log
    expect_match err "log is not a capture"
}

run_cases lines_are_short_plain_text_that_hold_every_sample what_a_terminal_adds_costs_nothing \
    one_line_in_a_hundred_can_be_lost a_gap_beyond_repair_is_reported a_log_may_hold_several_captures \
    counts_pass_as_text_too lost_runs_stay_out_of_the_mean a_log_without_armor_is_not_a_capture
