#include "platform/host/output/json.h"

void json_string(FILE *out, const char *printable)
{
    putc('"', out);
    for (const char *at = printable; *at; at++) {
        if (*at == '"' || *at == '\\')
            putc('\\', out);
        if (*at == '<')
            fputs("\\u003c", out);
        else
            putc(*at, out);
    }
    putc('"', out);
}
