#include "platform/host/output/json.h"

void json_string(FILE *out, const char *printable)
{
    putc_unlocked('"', out);
    for (const char *at = printable; *at; at++) {
        if (*at == '"' || *at == '\\')
            putc_unlocked('\\', out);
        if (*at == '<')
            fputs("\\u003c", out);
        else
            putc_unlocked(*at, out);
    }
    putc_unlocked('"', out);
}
