#include "platform/target/stat/started.h"

void started_print(struct text *text, u32 seconds_since_1970)
{
    static const u8 month_days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    u32 minutes = seconds_since_1970 / 60;
    u32 days = minutes / (24 * 60);
    u32 day = days;
    size_t months = 0;
    for (;; months++) {
        u32 year = 1970 + (u32)months / 12;
        u32 length = month_days[months % 12];
        length += length == 28 && year % 4 == 0 && year != 2100;
        if (day < length)
            break;
        day -= length;
    }
    text_printf(text, "# started on %.3s %.3s %2u %02u:%02u:%02u %zu\n\n",
                &"ThuFriSatSunMonTueWed"[(size_t)days % 7 * 3],
                &"JanFebMarAprMayJunJulAugSepOctNovDec"[months % 12 * 3], day + 1,
                minutes / 60 % 24, minutes % 60, seconds_since_1970 % 60, 1970 + months / 12);
}
