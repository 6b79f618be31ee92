#include "platform/common/table_options.h"

#include <string.h>

#include "core/record_counts.h"

static bool set_layout(void *settings, unsigned index, const char *value, struct error *error)
{
    struct layout *layout = settings;
    if (index)
        layout->json = true;
    else if (*value)
        layout->separator = strcmp(value, "\\t") ? value : "\t";
    else
        return error_set(error, "needs a value");
    return !(layout->json && layout->separator) || error_set(error, "-x conflicts with -j");
}

const struct option_group layout_options = {"-x, --field-separator=SEP\tprint separated values\n"
                                            "-j, --json-output\tprint JSON lines\n",
                                            set_layout};

static bool set_aggregation(void *settings, unsigned index, const char *value, struct error *error)
{
    enum aggregation *aggregation = settings;
    enum aggregation chosen = AGGREGATE_SOCKET + index;
    (void)value;
    if (*aggregation != AGGREGATE_ALL && *aggregation != chosen)
        return error_set(error, "conflicts with an earlier -A or --per option");
    *aggregation = chosen;
    return true;
}

const struct option_group aggregation_options = {"--per-socket\teach socket\n"
                                                 "--per-die\teach die\n"
                                                 "--per-cluster\teach cluster\n"
                                                 "--per-core\teach core\n"
                                                 "-A, --no-aggr\teach CPU\n"
                                                 "--per-thread\teach thread\n",
                                                 set_aggregation};
