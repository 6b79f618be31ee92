#include "core/stat/count.h"

#include "core/ratio.h"

u64 count_scaled(const struct count *count)
{
    if (!count->running_ns || count->running_ns >= count->enabled_ns)
        return count->value;
    return ratio_scale(count->value, count->enabled_ns, count->running_ns);
}

void count_add(struct count *sum, const struct count *more)
{
    sum->value += more->value;
    sum->enabled_ns += more->enabled_ns;
    sum->running_ns += more->running_ns;
}

struct count count_since(const struct count *now, const struct count *before)
{
    return (struct count){now->value - before->value, now->enabled_ns - before->enabled_ns,
                          now->running_ns - before->running_ns};
}
