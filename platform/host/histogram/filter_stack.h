/* --dsos and --symbols, for outputs that give whole stacks. */
#ifndef HOST_FILTER_STACK_H
#define HOST_FILTER_STACK_H

#include "platform/host/histogram/filter.h"
#include "platform/host/symbols/symbols.h"

/* A stack passes or fails by its sampled location. */
static inline bool filter_stack(struct filter *filter, const struct stacks *stacks,
                                struct symbols *symbols, u32 stack)
{
    if (!filter->any)
        return true;
    u32 location = stacks->nodes.items[stack].location;
    const struct symbol *symbol =
        filter_has(filter, FILTER_SYMBOL) ? symbols_at(symbols, location) : NULL;
    return filter_code(filter, stacks->locations.items[location].place.dso,
                       symbol ? symbol->name : NULL);
}

#endif
