#include "platform/target/record/busiest.h"

#include <string.h>
#include <unistd.h>

#include "platform/common/message.h"

enum { NAMES_KEPT = 64, NAMES_SHOWN = 5 };

static struct name_tally {
    u64 samples;
    char name[THREAD_NAME_SIZE];
} tallies[NAMES_KEPT];

void busiest_add(const char name[THREAD_NAME_SIZE], u32 samples)
{
    struct name_tally *rarest = tallies;
    for (struct name_tally *tally = tallies; tally < tallies + NAMES_KEPT; tally++) {
        if (!strcmp(tally->name, name)) {
            tally->samples += samples;
            return;
        }
        if (tally->samples < rarest->samples)
            rarest = tally;
    }
    rarest->samples = samples;
    memcpy(rarest->name, name, THREAD_NAME_SIZE);
}

void busiest_print(u64 total)
{
    for (unsigned shown = 0; shown < NAMES_SHOWN; shown++) {
        struct name_tally *busiest = tallies;
        for (struct name_tally *tally = tallies; tally < tallies + NAMES_KEPT; tally++)
            if (tally->samples > busiest->samples)
                busiest = tally;
        if (!busiest->samples)
            return;
        u32 thousandths = (u32)((busiest->samples * 1000 + total / 2) / total);
        print_to(STDERR_FILENO, "%6u.%u%%  %s\n", thousandths / 10, thousandths % 10,
                 *busiest->name ? busiest->name : "?");
        busiest->samples = 0;
    }
}
