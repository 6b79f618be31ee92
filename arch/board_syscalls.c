/* Unpacks the tables that pack-syscalls.sh makes.
 *
 * All names, each ended by a space, are one text of tokens. A token is a letter, or stands for a
 * pair of lower tokens. Each ABI is a list of runs, from number 0: a run of numbers whose names
 * follow one another in the text, or a gap. */
#include "arch/board.h"

enum { RUN_IS_GAP = 0x8000, RUN_LENGTH_SHIFT = 10 };

#include "board_syscalls.h"

static const char letters[] = " _0123456789abcdefghijklmnopqrstuvwxyz";
enum { FIRST_PAIR = sizeof letters - 1 };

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

struct unpacker {
    int names_to_skip;
    char *next;
};

static void unpack(struct unpacker *unpacker, unsigned token)
{
    for (; token >= FIRST_PAIR; token = syscall_pairs[2 * (token - FIRST_PAIR) + 1])
        unpack(unpacker, syscall_pairs[2 * (token - FIRST_PAIR)]);
    if (!token)
        unpacker->names_to_skip--;
    else if (!unpacker->names_to_skip)
        *unpacker->next++ = letters[token];
}

void board_syscall_name(int position, char name[SYSCALL_NAME_SIZE])
{
    struct unpacker unpacker = {position, name};
    for (const u8 *token = syscall_tokens; unpacker.names_to_skip >= 0; token++)
        unpack(&unpacker, *token);
    *unpacker.next = '\0';
}
