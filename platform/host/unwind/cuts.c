/* Why stacks are cut short, in words. */
#include "platform/host/unwind/unwind.h"

static const struct {
    const char *reason;
    const char *remedy;
} cuts[CUT_KINDS] = {
    [CUT_NO_FILE] = {"a binary on the stack was not found",
                     "give --sysroot a folder that holds it"},
    [CUT_NO_RULE] = {"neither an unwind table nor the code shows the caller",
                     "give --sysroot the unstripped binaries, or build with -g"},
    [CUT_COPY_SHORT] = {"the stack is deeper than the part that was copied",
                        "record with a larger copy, up to --call-graph dwarf,65528"},
    [CUT_NO_MAPPING] = {"the code was generated at run time, or its mapping was lost",
                        "have the JIT keep frame pointers, or record with a larger -m"},
    [CUT_BAD_FRAME] = {"a frame led to something that is not a return address",
                       "give --sysroot the unstripped binaries; assembly may need .cfi directives"},
    [CUT_NO_REGISTERS] = {"the sample has no registers that can be unwound",
                          "run `perflet check` on the board, or record with --call-graph fp"},
    [CUT_TOO_DEEP] = {"the stack has more than 1024 frames",
                      "look for deep recursion in its inner frames"},
};

const char *unwind_cut_reason(enum stack_cut cut)
{
    return cuts[cut].reason;
}

const char *unwind_cut_remedy(enum stack_cut cut)
{
    return cuts[cut].remedy;
}
