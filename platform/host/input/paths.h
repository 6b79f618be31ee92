/* The list of inputs that a command line stands for. */
#ifndef HOST_PATHS_H
#define HOST_PATHS_H

#include "platform/host/base/memory.h"

struct input_path {
    const char *path; /* interned */
    bool named;       /* by the user, not found in a folder */
};

struct input_paths {
    ARRAY(struct input_path) all;
};

/* Adds a file, or a folder's files in order of their names, with digits compared as numbers so that
 * pieces follow one another. Hidden and `.old` files are left out. */
void input_paths_add(struct input_paths *paths, const char *path);

#endif
