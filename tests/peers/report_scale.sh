#!/bin/sh
# Large inputs: memory must follow the distinct stacks, not the samples.
. tests/lib.sh

# repeated COUNT: three stacks in shares of 50, 25 and 25.
repeated() {
    awk -v count="$1" 'BEGIN {
        split("app:main;app:a;app:b app:main;app:b app:main;app:a app:main;app:a;app:b", stack, " ")
        for (i = 0; i < count; i++) print 0, 5000000 + i, i % 4, 7, 7, "app", "4000000000", stack[1 + i % 4]
    }' | "$TOOLS/write_samples" - cycles
}

a_million_samples_take_no_more_memory() {
    need /usr/bin/time
    for count in 100000 1000000; do
        repeated "$count" | /usr/bin/time -o "peak$count" -f %M \
            "$HOST" report -i - -q -t , -g none -n --show-total-period --sort sym >out
    done
    expect_equal "$(grep . out | xargs)" "100.00%,0.00%,0,0,[.] main \
75.00%,75.00%,750000,3000000000000000,[.] b 75.00%,25.00%,250000,1000000000000000,[.] a"
    expect_near "$(cat peak1000000)" "$(cat peak100000)" 2000
}

# Anything quadratic in threads, functions or callees would not finish.
many_threads_and_functions() {
    awk 'BEGIN {
        for (i = 1; i <= 100000; i++) print 0, 5000000 + i, 0, 7, 7 + i, "t" i, 1, "app:main;app:f" i ";app:leaf"
    }' | "$TOOLS/write_samples" capture cycles
    expect_status 0 "$HOST" report -i capture --sort sym -g graph,0
    expect_equal "$(grep -c '%--f' out)" 200000
    expect_status 0 "$HOST" report -i capture --sort tid,sym --hierarchy -g none -q
    expect_equal "$(grep -c ' leaf$' out)" 100000
    expect_status 0 "$HOST" diff capture capture
    expect_equal "$(grep -c '+0.00%~ .*+0.00%~' out)" 100002
}

run_cases a_million_samples_take_no_more_memory many_threads_and_functions
