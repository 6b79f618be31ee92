# shellcheck shell=sh
# For tests on the scripted kernel (tests/kernel/script.h) and of tracepoints; sourced after lib.sh.

export SCRIPTED="$BUILD/tests/perflet-scripted" KERNEL_FILES=files KERNEL_HIDE=/sys/bus
DEVICES=files/sys/bus/event_source/devices

# The scripted kernel passes its events to the real one, with the kernel's side.
need_kernel_events() {
    need_events
    "$PERFLET" stat -e task-clock:k true 2>/dev/null || skip "this user may not see the kernel"
}

# put_file PATH TEXT
put_file() {
    mkdir -p "$(dirname "$1")"
    echo "$2" >"$1"
}

# put_pmu NAME FILE=TEXT...
put_pmu() {
    pmu=$1
    shift
    for entry in "$@"; do
        put_file "$DEVICES/$pmu/${entry%%=*}" "${entry#*=}"
    done
}

# with_tracefs COMMAND...: in a mount namespace of its own.
with_tracefs() {
    unshare -m sh -c 'mount -t tracefs none /sys/kernel/tracing 2>/dev/null; exec "$@"' sh "$@"
}

need_tracefs() {
    need_events
    need_root
    need unshare mount
    with_tracefs test -d /sys/kernel/tracing/events/raw_syscalls || skip "tracefs cannot be mounted"
}

# count_of FILE EVENT: its figure in the output of `stat -x,`.
count_of() {
    awk -F, -v event="$2" '$3 == event { print $1 }' "$1"
}
