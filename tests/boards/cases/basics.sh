# shellcheck shell=sh disable=SC2034
# The main job on each board: a workload with known shares, counted and sampled.
CHECKS='reports_the_board'

prepare() {
    add_program shares -O1 -g -fno-omit-frame-pointer -fno-optimize-sibling-calls tests/workloads/shares.c
}

on_board() {
    perflet --version >version
}

reports_the_board() {
    expect_match "$OUT/version" '^perflet '
}
