#include "platform/target/events/explain.h"

#include "platform/target/files.h"

#define PARANOID "be root, or sysctl kernel.perf_event_paranoid="

/* In the order of enum cause; one string takes less room than a table of them. */
static const char explanations[] =
    "the kernel lacks CONFIG_PERF_EVENTS; enable it\0"
    "seccomp or a security module denies perf_event_open; allow it\0"
    "this user may open no events; " PARANOID "2\0"
    "this user may not see the kernel; " PARANOID "1\0"
    "this user may not watch CPUs; " PARANOID "0\0"
    "this user may not trace; be root\0"
    "not this user's process; be root\0"
    "the thread has ended, or the CPU is offline\0"
    "it counts whole CPUs only; add -a\0"
    "the PMU cannot count the group at once; split it\0"
    "no precise sampling; drop :p\0"
    "no hardware counters; check CONFIG_HW_PERF_EVENTS and the device tree's pmu node\0"
    "not counted here; see 'perflet list'\0"
    "the PMU cannot tell user from kernel; be root, with no modifier\0"
    "the PMU cannot sample; add its interrupts to the device tree\0"
    "the PMU never interrupts; check interrupts and interrupt-affinity in the device tree\0"
    "too many open files; raise ulimit -n\0"
    "too little lockable memory; raise kernel.perf_event_mlock_kb or ulimit -l\0"
    "the kernel walks no user stack; use record -g\0"
    "the kernel copies no user stack; that needs Linux 3.7 (ARM 3.15, MIPS 5.12)\0"
    "no kernel symbols; enable CONFIG_KALLSYMS, or give the host --vmlinux\0"
    "kernel addresses are hidden; be root, with kernel.kptr_restrict=1\0"
    "no tracefs; mount -t tracefs none /sys/kernel/tracing (or debugfs)\0"
    "the kernel lacks CONFIG_EVENT_TRACING; enable CONFIG_ENABLE_DEFAULT_TRACERS\0"
    "no /proc; mount -t proc none /proc\0"
    "no /sys; mount -t sysfs none /sys";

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

bool explain_has_proc(void)
{
    return file_number(0, "/proc/self/stat");
}

bool explain_has_sys(void)
{
    return file_number(-1, "/sys/devices/system/cpu/possible") >= 0;
}
