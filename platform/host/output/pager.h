/* Where long text goes: standard output, through $PAGER or less if that is a terminal. */
#ifndef HOST_PAGER_H
#define HOST_PAGER_H

#include <stdio.h>

#include "core/types.h"

/* Whether standard output is a terminal whose user wants colour. */
bool wants_colour(void);
FILE *pager_open(void);
/* Waits until the user has left the pager. */
void pager_close(FILE *out);

#endif
