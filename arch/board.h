/* All that the board program asks of the kernel's perf interface and of the CPU. The tests put a
 * scripted kernel behind the first part, so nothing may go round it. A failed call returns the
 * board's errno, negated. */
#ifndef ARCH_BOARD_H
#define ARCH_BOARD_H

#include "core/abi.h"

struct pollfd;

enum event_control { CONTROL_ENABLE = 0, CONTROL_DISABLE = 1, CONTROL_OUTPUT = 5 };

/* The descriptor closes on exec. */
int board_event_open(const struct perf_event_attr *attr, int pid, int cpu, int group_fd, u32 flags);
/* The argument is 0, PERF_IOC_FLAG_GROUP, or for CONTROL_OUTPUT the descriptor that has the ring.
 */
int board_event_control(int fd, enum event_control control, int argument);
/* Returns the size read. */
int board_event_read(int fd, void *values, size_t size);
void board_event_close(int fd);

u32 board_page_size(void);
/* `size` counts the control page too. */
int board_ring_map(int fd, size_t size, void **ring);
void board_ring_unmap(void *ring, size_t size);
/* ppoll(2), with no signal blocked meanwhile. */
int board_wait(struct pollfd *fds, unsigned count, u32 timeout_ns);

/* Opens a file or folder for reading, without waiting. */
int board_file_open(const char *path);

/* Orders all memory accesses, on every CPU that this binary can run on. */
void board_barrier(void);

/* In the running kernel's numbering, which for a 32-bit binary may not be its own. */
struct board_registers {
    u64 mask;      /* those that unwinding needs; 0 if this CPU has no folder */
    u64 leaf_mask; /* pc and lr, where the kernel's own walk misses a leaf's caller; else 0 */
    u8 stack_pointer;
    u8 program_counter;
    bool no_user_chains; /* the kernel walks no user stack */
};

struct board_registers board_registers(void);

/* A register or stack word of a task with `word_size`, less pointer signature and sign extension.
 */
u64 board_address(u64 word, unsigned word_size);

/* The events that the architecture defines, with spaces between, in order from raw number 0. */
const char *board_event_names(void);

enum { SYSCALL_NAME_SIZE = 32 };
/* Positions that are the same on every CPU. */
enum { SYSCALL_EXECVE, SYSCALL_EXIT, SYSCALL_EXIT_GROUP };

/* The position of the syscall's name, which a CPU's 32 and 64-bit ABIs share; -1 if unknown. */
int board_syscall_find(u32 number, unsigned word_size);
void board_syscall_name(int position, char name[SYSCALL_NAME_SIZE]);

#endif
