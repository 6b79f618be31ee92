/* Reads the tables that pack-syscalls.sh makes.
 *
 * All names, each ended by a space, are one text. Each ABI is a list of runs, from number 0: a run
 * of numbers whose names follow one another in the text, or a gap. */
#include "arch/board.h"

enum { RUN_IS_GAP = 0x8000, RUN_LENGTH_SHIFT = 10 };

#include "board_syscalls.h"

int board_syscall_find(u32 number, unsigned word_size)
{
    const u16 *run = syscall_runs_32;
    if (word_size == 8)
        run = syscall_runs_64;
    for (; *run; run++) {
        u32 length = *run & RUN_IS_GAP ? *run ^ RUN_IS_GAP : *run >> RUN_LENGTH_SHIFT;
        if (number < length)
            return *run & RUN_IS_GAP ? -1 : *run % (1 << RUN_LENGTH_SHIFT) + (int)number;
        number -= length;
    }
    return -1;
}

void board_syscall_name(int position, char name[SYSCALL_NAME_SIZE])
{
    const char *letter = syscall_names;
    while (position)
        position -= *letter++ == ' ';
    while (*letter != ' ')
        *name++ = *letter++;
    *name = '\0';
}
