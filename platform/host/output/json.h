/* JSON text. */
#ifndef HOST_JSON_H
#define HOST_JSON_H

#include <stdio.h>

/* A printable name (base/names.h) as a JSON string, which is also safe inside a page's script. */
void json_string(FILE *out, const char *printable);

#endif
