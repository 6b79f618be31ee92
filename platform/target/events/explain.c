#include "platform/target/events/explain.h"

#include "platform/target/files.h"

#define PARANOID "run as root, or sysctl kernel.perf_event_paranoid="

/* In the order of enum cause; one string takes less room than a table of them. */
static const char explanations[] =
    "the kernel has no perf events; build it with CONFIG_PERF_EVENTS\0"
    "seccomp or a security module denies perf_event_open; allow it (Docker: --cap-add PERFMON)\0"
    "this user may open no events; " PARANOID "2\0"
    "this user may not see the kernel; " PARANOID "1\0"
    "this user may not watch whole CPUs; " PARANOID "0\0"
    "this user may not trace; " PARANOID "-1 and make tracefs readable\0"
    "the process is not this user's; run as its owner or as root\0"
    "the thread has ended, or the CPU is offline\0"
    "its PMU counts whole CPUs only; add -a\0"
    "the PMU cannot count this group at once; split it\0"
    "the PMU has no precise sampling; drop :p\0"
    "no hardware counters; enable CONFIG_HW_PERF_EVENTS and the device tree's pmu node\0"
    "this board does not count it; see 'perflet list'\0"
    "the PMU cannot tell user from kernel; run as root, without modifiers\0"
    "the PMU counts but cannot sample; give the device tree's pmu node its interrupts\0"
    "the PMU never interrupts; correct interrupts and interrupt-affinity in the device tree's pmu "
    "node\0"
    "too many open files; raise 'ulimit -n', or ask for fewer events or threads\0"
    "too little lockable memory; raise kernel.perf_event_mlock_kb or 'ulimit -l'\0"
    "the kernel walks no user stack here; use stack copies (record -g)\0"
    "the kernel copies no user stack; that needs Linux 3.7 on x86, 3.15 on ARM, 5.12 on MIPS\0"
    "no kernel symbols; build with CONFIG_KALLSYMS, or give the host --vmlinux\0"
    "kernel addresses are hidden; run as root, with sysctl kernel.kptr_restrict=1\0"
    "tracefs is not mounted; mount -t tracefs none /sys/kernel/tracing (before Linux 4.1, debugfs "
    "on /sys/kernel/debug)\0"
    "the kernel lacks the tracepoints; build it with CONFIG_EVENT_TRACING (select "
    "CONFIG_ENABLE_DEFAULT_TRACERS)\0"
    "/proc is not mounted; mount -t proc none /proc\0"
    "/sys is not mounted; mount -t sysfs none /sys";

const char *explanation(enum cause cause)
{
    const char *text = explanations;
    for (unsigned i = 0; i < cause; i++)
        text += text_length(text) + 1;
    return text;
}

bool explain(struct error *error, enum cause cause)
{
    return error_set(error, "%s", explanation(cause));
}

bool explain_has_sys(void)
{
    return file_number(-1, "/sys/devices/system/cpu/possible") >= 0;
}
