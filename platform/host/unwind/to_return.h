/* Code analysis that starts at a frame's own address and follows it to a return. It needs no
 * symbol, and is exact in prologues and epilogues, since it does what the processor is about to do.
 */
#ifndef HOST_UNWIND_TO_RETURN_H
#define HOST_UNWIND_TO_RETURN_H

#include "platform/host/unwind/walk.h"

enum way_out {
    WAY_UNKNOWN,
    WAY_NEVER, /* it makes calls, but from here on neither returns nor saves its return address */
    WAY_FRAMELESS, /* no return, but nothing speaks against a function with no frame */
    WAY_FOUND
};

struct return_search {
    u64 end;       /* of the function, or 0 if unknown */
    u64 callee;    /* of the call before a return address, or 0 */
    bool straight; /* only a return that no branch or call comes before */
};

/* Sets the rule only with WAY_FOUND. */
enum way_out rule_to_return(const struct listing *listing, const struct site *site,
                            struct return_search search, struct rule *rule);

#endif
