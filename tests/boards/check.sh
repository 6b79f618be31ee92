# shellcheck shell=sh
# The host's side of the case in $CASE; see run.sh.
. tests/lib.sh
. tests/record/lib.sh
# shellcheck disable=SC1090
. "$CASE"

# expect_board_shares CAPTURE: within 3 points, or within what chance allows where the load on this
# machine has left the board few samples.
expect_board_shares() {
    fold "$1" --sysroot "$SYSROOT"
    expect_shares "$(fact "$1" samples | awk '{ chance = 200 / sqrt($1); print (chance > 3 ? chance : 3) }')"
}

ran_on_the_board() {
    [ -f "$OUT/case.status" ] || fail "nothing came back: $(tail -n 30 "${OUT%/*}/console.log")"
    [ "$(cat "$OUT/case.status")" = 0 ] || fail "$(tail -n 50 "$OUT/case.log")"
}

if command -v on_board >/dev/null; then run_cases ran_on_the_board; fi
# shellcheck disable=SC2086
run_cases $CHECKS
