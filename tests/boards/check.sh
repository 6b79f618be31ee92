# shellcheck shell=sh
# The host's side of the case in $CASE; see run.sh.
. tests/lib.sh
. tests/record/lib.sh
# shellcheck disable=SC1090
. "$CASE"

ran_on_the_board() {
    [ -f "$OUT/case.status" ] || fail "nothing came back: $(tail -n 30 "${OUT%/*}/console.log")"
    [ "$(cat "$OUT/case.status")" = 0 ] || fail "$(tail -n 50 "$OUT/case.log")"
}

if command -v on_board >/dev/null; then run_cases ran_on_the_board; fi
# shellcheck disable=SC2086
run_cases $CHECKS
