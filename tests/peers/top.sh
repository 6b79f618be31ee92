#!/bin/sh
# top, and report's colours, in a real terminal.
. tests/lib.sh

SAMPLES='0 5000000 0 7 7 camera 500 app:main;app:draw;libc.so:memcpy
0 5001000 0 7 7 camera 200 app:main;app:load;libc.so:memcpy
0 5002000 0 9 9 logger 300 log:main;log:%1b[31mformat
1 5003000 0 9 9 logger 1 log:main;log:missing'

terminal() {
    tmux -S socket -f /dev/null "$@"
}

# start COMMAND: runs it in a shell that then notes its status and the terminal's modes.
start() {
    need tmux
    trap 'terminal kill-server' EXIT
    terminal new-session -d -x 100 -y 20 "trap : INT; stty -g >modes_before; $1; status=\$?
        stty -g >modes_after; echo ended with \$status; sleep 600"
}

screen_has() {
    terminal capture-pane -p >screen
    grep -Eq -- "$1" screen
}

screen_lacks() {
    ! screen_has "$1"
}

await() {
    tries=300
    until "$@"; do
        [ $((tries -= 1)) -gt 0 ] || fail "never: $*; the screen is: $(cat screen)"
        sleep 0.05
    done
}

# press KEY PATTERN: and waits for the screen to show that.
press() {
    terminal send-keys "$1"
    await screen_has "$2"
}

ends_restored_with() {
    await screen_has "ended with $1\$"
    cmp modes_before modes_after
    expect_equal "$(terminal display-message -p '#{alternate_on} #{cursor_flag} #{wrap_flag}')" "0 1 1"
}

browse() {
    echo "$SAMPLES" | "$TOOLS/write_samples" capture cycles misses
    start "sh -c 'echo \$\$ >pid; exec \"$HOST\" top -i capture --delay 0.05'"
    await screen_has '70.00% +70.00%  camera +libc.so +\[.\] memcpy'
}

# Descriptor 3 takes the lines of a live capture.
go_live() {
    mkfifo lines
    start "'$TOOLS/write_samples' - cycles misses <lines | '$TOOLS/key_rival' stolen |
        '$HOST' top -i - --delay 0.1"
    exec 3>lines
    printf '%s\nflush\n' "$SAMPLES" >&3
    await screen_has '\[.\] memcpy'
}

keys_sort_filter_zoom_and_expand() {
    browse
    expect_match screen '^\[finished\] cycles: 3 samples'
    expect_match screen '30.00% +30.00%  logger +log +\[.\] \\x1b\[31mformat'
    press Enter '\|--50.00%--draw'
    expect_match screen ' --20.00%--load'
    press c '---main'
    terminal send-keys Enter
    await screen_lacks '---'

    press s 'by self'
    expect_equal "$(awk 'NR == 4 { print $3, $2 }' screen)" "logger 30.00%"
    terminal send-keys Down
    press z 'process 9 logger'
    expect_no_match screen camera
    press Escape camera

    terminal send-keys / D r x BSpace
    press Enter 'filter Dr *$'
    expect_match screen '50.00% +0.00% .* draw'
    expect_no_match screen memcpy
    press Escape memcpy

    terminal send-keys v
    press v '70.00% +70.00% +7:camera'
    press Tab '100.00% +100.00% +9:logger'
    press '?' 'pause the view'
    press x 'Pid:Command'
    terminal send-keys q
    ends_restored_with 0
}

resizing_redraws() {
    browse
    terminal resize-window -x 40 -y 5
    await screen_lacks logger
    await screen_has '^q quit'
    press End '20.00% +0.00%'
    terminal resize-window -x 2 -y 1
    terminal resize-window -x 120 -y 30
    press Home 'libc.so +\[.\] memcpy'
    expect_match screen load
    expect_equal "$(grep -n '^q quit' screen | cut -d : -f 1)" 30
}

an_interrupt_restores_the_terminal() {
    browse
    terminal send-keys C-c
    ends_restored_with 130
}

being_killed_restores_the_terminal() {
    browse
    kill "$(cat pid)"
    ends_restored_with 143
}

suspending_restores_the_terminal() {
    browse
    kill -s TSTP "$(cat pid)"
    await screen_lacks memcpy
    await grep -q '^State:.T' "/proc/$(cat pid)/status"
    expect_equal "$(stty -g <"$(terminal display-message -p '#{pane_tty}')")" "$(cat modes_before)"
    kill -s CONT "$(cat pid)"
    await screen_has memcpy
    terminal send-keys q
    ends_restored_with 0
}

live_figures_decay_together_and_die() {
    go_live
    printf '0 6000000 0 7 7 camera 1000 app:main;app:fresh\nflush\n' >&3
    await screen_has fresh
    press p '^\[paused\]'
    # The newer sample outweighs the equal older ones, whose proportions hold.
    awk '/fresh/ { fresh = $2 } /memcpy/ { copy = $2 } /draw/ { draw = $1 } /camera.*main/ { main = $1 }
        function near(a, b) { return a - b < 0.1 && b - a < 0.1 }
        END { exit !(fresh + 0 > 50 && near(main, fresh + copy) && near(draw, copy * 5 / 7)) }' screen ||
        fail "$(cat screen)"
    printf '0 7000000 0 7 7 camera 1000 app:main;app:unseen\nflush\n' >&3
    await screen_has 'cycles: 5 samples'
    expect_no_match screen unseen
    press p unseen
    await screen_has 'No samples of this event just now'

    printf '0 8000000 0 7 7 camera 1 app:main;app:draw;app:last\n' >&3
    exec 3>&-
    await screen_has '^\[ended\]'
    expect_match screen '100.00% +0.00% .* draw'
    expect_no_match screen memcpy
    terminal send-keys q
    ends_restored_with 0
    [ ! -s stolen ] || fail "the other reader took: $(cat stolen)"
}

a_silent_pipe_does_not_hold_up_quitting() {
    go_live
    terminal send-keys q
    await screen_lacks memcpy
    exec 3>&-
    await screen_has 'ended with'
    ends_restored_with 0
    expect_no_match screen perflet-host
}

it_needs_a_terminal_and_samples() {
    "$TOOLS/write_samples" capture cycles </dev/null
    expect_status 1 "$HOST" top -i capture
    expect_match err 'needs a terminal'
    start "'$HOST' top -i capture"
    ends_restored_with 1
    expect_match screen 'has no samples'
}

report_is_coloured_and_paged_on_a_terminal() {
    echo "$SAMPLES" | "$TOOLS/write_samples" capture cycles misses
    start "PAGER='cat >paged' '$HOST' report -i capture; NO_COLOR=1 PAGER='cat >plain' '$HOST' report -i capture"
    ends_restored_with 0
    expect_match paged '\[31m +70.00%'
    "$HOST" report -i capture | cmp - plain
}

run_cases keys_sort_filter_zoom_and_expand resizing_redraws an_interrupt_restores_the_terminal \
    being_killed_restores_the_terminal suspending_restores_the_terminal \
    live_figures_decay_together_and_die a_silent_pipe_does_not_hold_up_quitting \
    it_needs_a_terminal_and_samples report_is_coloured_and_paged_on_a_terminal
