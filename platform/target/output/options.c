#include <string.h>

#include "platform/target/clock.h"
#include "platform/target/output/output.h"

static bool set_destination(void *settings, unsigned index, const char *value, struct error *error)
{
    struct output *output = settings;
    (void)error;
    if (index == 0)
        output->path = value;
    else
        output->armor = true;
    return true;
}

const struct option_group output_options = {
    "-o, --output=FILE\tdefault perflet.data; - is standard output\n"
    "--armor\twrite text for a serial console\n",
    set_destination};

static bool set_pieces(void *settings, unsigned index, const char *value, struct error *error)
{
    static const char units[] = "BKMGsmhd";
    static const u32 scales[] = {1, 1 << 10, 1 << 20, 1 << 30, 1, 60, 3600, 86400};
    struct output *output = settings;

    if (index == 1)
        return option_number(value, 1, 999999, &output->most_pieces, error);
    output->in_pieces = true;
    if (!value || !strcmp(value, "signal"))
        return true;

    u32 number;
    const char *end = text_decimal(value, &number);
    const char *unit = end && end[0] && !end[1] ? strchr(units, *end) : NULL;
    if (unit && number) {
        u64 scaled = (u64)number * scales[unit - units];
        if (*unit <= 'Z')
            output->switch_bytes = scaled;
        else
            output->switch_ns = MINIMUM(scaled, ~0U) * NS_PER_SECOND;
        return true;
    }
    return error_set(error, "give a size (B K M G), a time (s m h d) or 'signal'");
}

const struct option_group output_piece_options = {
    "--switch-output[=WHEN]\tnew file at a size (1M), time (30s) or SIGUSR2\n"
    "--switch-max-files=N\tkeep the last N\n",
    set_pieces};
