/* The index behind binary_function(). It holds no names: those are read as samples hit them. */
#ifndef HOST_FUNCTIONS_H
#define HOST_FUNCTIONS_H

#include "platform/host/files/binary.h"

/* Takes NULL too. */
void function_index_free(struct function_index *index);

#endif
