#!/bin/sh
# run.sh TEST...: runs test programs and scripts and adds up their "ok", "not ok" and "skip" lines.
# RUNNER goes before each program (qemu-user). TEST_SECONDS ends a test that hangs, with all that it
# started. With CI=true a skipped test fails the run.
set -u
log=$(mktemp)
trap 'rm -f "$log"' EXIT
passed=0 failed=0 skipped=0
limit=${TEST_SECONDS:+timeout -k 5 $TEST_SECONDS}

for test in "$@"; do
    case $test in *.sh) runner='sh' ;; *) runner=${RUNNER:-} ;; esac
    # shellcheck disable=SC2086
    $limit $runner "$test" >"$log" 2>&1 </dev/null
    status=$?
    good=$(grep -ac '^ok ' "$log")
    bad=$(grep -ac '^not ok ' "$log")
    skips=$(grep -ac '^skip ' "$log")
    if [ "$bad" = 0 ] && { [ "$status" != 0 ] || [ $((good + skips)) = 0 ]; }; then
        echo "not ok ended with status $status after $good cases" >>"$log"
        bad=1
    fi
    name=/$test
    echo "tests/${name##*/tests/}: $good ok"
    [ $((bad + skips)) = 0 ] || grep -av '^ok ' "$log" | sed 's/^/    /'
    passed=$((passed + good)) failed=$((failed + bad)) skipped=$((skipped + skips))
done

echo "$passed passed, $failed failed, $skipped skipped"
[ "$failed" = 0 ] && { [ "$skipped" = 0 ] || [ "${CI:-}" != true ]; }
