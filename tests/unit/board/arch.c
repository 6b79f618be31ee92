#include <string.h>
#include <sys/syscall.h>

#include "arch/board.h"
#include "platform/target/events/explain.h"
#include "tests/support/check.h"

static const char *name_of(u32 number)
{
    static char name[SYSCALL_NAME_SIZE];
    int position = board_syscall_find(number, sizeof(long));
    if (position < 0)
        return "";
    board_syscall_name(position, name);
    return name;
}

#define CHECK_SYSCALL(name) CHECK_TEXT(name_of(SYS_##name), #name)

static void syscall_names_agree_with_libc(void)
{
    CHECK_EQUAL(board_syscall_find(SYS_execve, sizeof(long)), SYSCALL_EXECVE);
    CHECK_TEXT(name_of(~0U), "");
    CHECK_TEXT(name_of(3000), "");
    if (!board_registers().mask)
        return; /* a CPU without a folder has no other names */
    CHECK_EQUAL(board_syscall_find(SYS_exit, sizeof(long)), SYSCALL_EXIT);
    CHECK_EQUAL(board_syscall_find(SYS_exit_group, sizeof(long)), SYSCALL_EXIT_GROUP);
    CHECK_SYSCALL(restart_syscall);
    CHECK_SYSCALL(read);
    CHECK_SYSCALL(openat);
    CHECK_SYSCALL(getdents64);
    CHECK_SYSCALL(sched_get_priority_max);
    CHECK_SYSCALL(perf_event_open);
    CHECK_SYSCALL(process_vm_writev);
}

static void flags_mirror_as_bit_fields_do(void)
{
    CHECK_EQUAL(attr_flags_mirrored(ATTR_DISABLED | ATTR_BUILD_ID), 1ULL << 63 | 1ULL << 29);
    CHECK_EQUAL(attr_flags_mirrored(1 << PRECISE_IP_SHIFT), 1ULL << 47);
    for (unsigned i = 0; i < 100; i++) {
        u64 flags = random_bits();
        CHECK_EQUAL(attr_flags_mirrored(attr_flags_mirrored(flags)), flags);
    }
}

static void addresses_lose_only_their_extension(void)
{
    board_barrier(); /* only to show that this CPU takes the instruction */
    CHECK_EQUAL(board_address(0xffffffff80001234ULL, 4), 0x80001234U);
    CHECK_EQUAL(board_address(0x7f12345678ULL, 8), 0x7f12345678ULL);
}

static void each_cause_has_a_remedy(void)
{
    for (unsigned cause = 0; cause < CAUSES; cause++)
        CHECK(cause == CAUSE_GONE || strchr(explanation(cause), ';'));
    CHECK(strstr(explanation(CAUSE_DESCRIPTORS), "ulimit -n"));
    CHECK(text_after(explanation(CAUSE_NO_SYS), "no /sys;"));
}

int main(void)
{
    RUN(syscall_names_agree_with_libc);
    RUN(flags_mirror_as_bit_fields_do);
    RUN(addresses_lose_only_their_extension);
    RUN(each_cause_has_a_remedy);
    return check_status();
}
