#!/bin/sh
# What the stack filter keeps and drops, and how files are told apart.
. tests/lib.sh
. tests/record/lib.sh

TWIN=$BUILD/tests/twin-perflet

expect_whole_stacks() {
    for function in "$@"; do
        expect_at_least "$(share ";$function;work" "$function")" 90
    done
    expect_at_least "$(share '(;main|;thread_main|;take_over);.*;work$' ';work$')" 99
}

filtered_stacks_equal_full_ones() {
    need_events
    "$TWIN" record -g -- "$WORKLOADS/phases" thread fork signal "$WORKLOADS/phases.so" exec leave
    expect_twins perflet.data
    fold perflet.data
    expect_whole_stacks in_thread in_child in_handler in_library after_exec after_leaving
}

stacks_survive_a_full_mapping_table() {
    need_events
    "$PERFLET" record -g -- "$WORKLOADS/phases" crowd "$WORKLOADS/phases.so" fork
    fold perflet.data
    expect_whole_stacks after_crowd in_library in_child
}

stacks_survive_a_lost_mapping_record() {
    need_events
    "$PERFLET" record --call-graph dwarf,2048 -m 32K -- \
        "$WORKLOADS/phases" deaf "$WORKLOADS/phases.so" heard "$WORKLOADS/phases.so" heard 2>err
    expect_at_least "$(summary_count err lost)" 100
    expect_equal "$(summary_count err lost)" "$(fact perflet.data lost)"
    fold perflet.data
    expect_at_least "$(share ';main;.*in_library;work$' 'in_library;work$')" 99
}

stacks_within_exec_are_not_cut_short() {
    need_kernel_names
    # shellcheck disable=SC2016
    "$PERFLET" record -e cpu-clock -F 9973 -g -- sh -c 'for i in $(seq 150); do env true; done'
    fold perflet.data
    expect_at_least "$(grep -c ';load_elf_binary' folded)" 5
    expect_at_least 10 "$(share 'cut short.*;load_elf_binary' ';load_elf_binary')"
}

planted_keys_stay_on_the_board() {
    need_events
    "$PERFLET" record -g -- "$WORKLOADS/keys" keys
    expect_no_keys perflet.data keys "$(($(getconf LONG_BIT) == 64 ? 0 : 20))"
    # The same search does find them in whole copies.
    "$TWIN" record -g -- "$WORKLOADS/keys" keys
    "$TOOLS/dump_records" perflet.data | sed -n 's/^word //p' | sort -u >words
    expect_at_least "$(grep -cxFf keys words)" 4000
}

the_vdso_travels_only_when_a_sample_needs_it() {
    need_events
    grep -q '\[vdso\]' /proc/self/maps || skip "this kernel maps no vDSO"
    printf '#include <time.h>\nint main(void) { struct timespec t; for (int i = 0; i < 2000000; i++)
        clock_gettime(CLOCK_MONOTONIC_COARSE, &t); }\n' | cc -x c - -o clock
    "$PERFLET" record -F 9973 -o needed -- ./clock
    "$PERFLET" record -e page-faults:u -c 1000000 -o spare -- ./clock
    expect_equal "$("$TOOLS/dump_records" needed | grep -c '^vdso')" 1
    expect_equal "$("$TOOLS/dump_records" spare | grep -c '^vdso')" 0
}

# Both builds run under one path and inode, within the second that the recorder takes to look.
a_program_that_is_overwritten_never_lends_its_names() {
    need_events
    cp "$WORKLOADS/shares" program
    "$PERFLET" record -e cpu-clock:u -- sh -c "./program 50; sleep 0.02
        cat '$WORKLOADS/keys' >program; ./program keys; true"
    "$TOOLS/dump_records" perflet.data | awk '$1 == "map" && $11 ~ /program$/ { print $12 }' >ids
    expect_equal "$(sort -u ids | wc -l)" 2
    fold perflet.data
    expect_match folded ';use_keys '
    expect_at_least 85 "$(share ';(use_keys|main)$' '^program')"
}

# The recorder is held until the process has ended and its file is deleted or no longer a program.
a_program_that_is_gone_never_borrows_names() {
    need_events
    for removal in rm 'truncate -s 0'; do
        cp "$WORKLOADS/shares" program
        "$PERFLET" record -e cpu-clock:u -- sh -c "kill -STOP \$PPID; ./program 50
            $removal program; kill -CONT \$PPID"
        mkdir -p "root$PWD"
        cp "$WORKLOADS/keys" "root$PWD/program"
        fold perflet.data --sysroot root 2>err
        expect_at_least "$(share '^program;.program.$' '^program')" 80
        expect_match err '/program: it was deleted, unreadable or replaced on the board'
    done
}

# Two builds of a library that differ only in their build-ids and in the name of one function.
make_two_builds() {
    need cc
    for name in first other; do
        cc -D_GNU_SOURCE -Dwork=work_$name -Wl,--build-id=uuid -fPIC -shared -pthread \
            "$ROOT/tests/workloads/phases.c" -ldl -o $name.so
    done
    touch -t 200001010000 first.so other.so
}

a_library_that_is_reloaded_never_lends_its_names() {
    need_events
    make_two_builds
    # With and without time for the recorder to have seen the first build.
    for pause in 0.02 1.5; do
        cp -p first.so plugin.so
        "$PERFLET" record -e cpu-clock:u -- "$WORKLOADS/phases" ./plugin.so unload \
            "!sleep $pause; cp -p other.so plugin.so" ./plugin.so
        fold perflet.data --sysroot .
        expect_near "$(share ';work_other$' '^phases')" 50 25
    done
}

a_library_that_was_upgraded_under_a_process_keeps_its_names() {
    need_events
    need_root
    make_two_builds
    cp first.so plugin.so
    mkfifo upgraded attached
    "$WORKLOADS/phases" ./plugin.so '!mv other.so plugin.so; echo >upgraded; cat attached' \
        ./plugin.so pause pause &
    cat upgraded
    "$PERFLET" record -e cpu-clock:u -p $! -- sh -c 'echo >attached; sleep 1.5'
    wait
    mv first.so plugin.so
    fold perflet.data
    expect_match folded ';work_first '
}

run_cases filtered_stacks_equal_full_ones stacks_survive_a_full_mapping_table \
    stacks_survive_a_lost_mapping_record stacks_within_exec_are_not_cut_short planted_keys_stay_on_the_board \
    the_vdso_travels_only_when_a_sample_needs_it a_program_that_is_overwritten_never_lends_its_names \
    a_program_that_is_gone_never_borrows_names a_library_that_is_reloaded_never_lends_its_names \
    a_library_that_was_upgraded_under_a_process_keeps_its_names
