# Judges the output of unwind_stacks on tests/workloads/frames.c against who calls whom there.
# Fails on any wrong frame, on fewer than `least` percent of whole stacks, or if a kind of frame in
# `wanted` was never met. "*" stands for any number of frames in libraries.
BEGIN {
    FS = ";"
    calls["main"] = "round *"
    calls["thread"] = "round *"
    calls["round"] = "tail_call middle recursion array large_frame aligned_frame early_exit " \
        "switch variadic floats library signal"
    calls["tail_call"] = calls["alloca"] = calls["large_frame"] = calls["aligned_frame"] = "middle"
    calls["handler"] = calls["informed_handler"] = "middle"
    calls["middle"] = "leaf busy_leaf"
    calls["recursion"] = "recursion leaf"
    calls["array"] = "alloca"
    calls["early_exit"] = calls["variadic"] = calls["comparison"] = "leaf"
    calls["floats"] = "leaf *"
    calls["switch"] = "leaf middle early_exit busy_leaf"
    calls["library"] = "*"
    calls["signal"] = "wait *"
}

function may_call(caller, callee) {
    return index(" " calls[caller] " ", " " callee " ")
}

# `between` frames that are not the workload's lie between the two.
function is_right(caller, between, callee) {
    if (callee ~ /handler/)
        return caller == "wait" ? between == 1 : caller == "signal" && between
    if (callee == "comparison")
        return caller == "library" && between
    return !between && may_call(caller, callee)
}

# Stacks that a kernel is known to spoil.
excused != "" && $0 ~ excused { next }

{
    samples++
    caller = ""
    between = rooted = bad = 0
    for (i = 2; i <= NF; i++) {
        name = $i
        sub(/\+[0-9a-f]*$/, "", name)
        if (!sub(/^(\.mips16\.)?in_/, "", name) && name != "main") {
            # Compilers call their own helpers from anywhere.
            between += name !~ /^(__x86.get_pc|_(save|rest)[gf]pr|__gnu_thumb1|__mips16|OUTLINED_)/
            continue
        }
        sub(/\..*/, "", name)
        if (caller != "")
            bad += !is_right(caller, between, name)
        else
            bad += between && name !~ /^(main|thread|comparison|.*handler)$/
        if (caller == "")
            rooted = name == "main" || name == "thread"
        caller = name
        between = 0
        met[name]++
    }
    # The innermost frames may be a library's, or a trampoline on its way out.
    if (caller != "" && between && !may_call(caller, "*") && !(caller == "wait" && between == 1))
        bad = 1
    if ($1 == "whole" && caller != "" && !rooted)
        bad = 1
    whole += $1 == "whole"
    if (bad && wrong++ < 5)
        print "wrong: " $0
    else if ($1 != "whole" && cut++ < 5)
        print "cut: " $0
}

END {
    printf "%d samples, %.2f%% whole, %d wrong\n", samples, samples ? 100 * whole / samples : 0, wrong
    for (i = split(wanted, kinds, " "); i; i--)
        if (!met[kinds[i]]) {
            print "no sample under in_" kinds[i]
            wrong++
        }
    exit wrong || samples < 100 || 100 * whole < least * samples
}
