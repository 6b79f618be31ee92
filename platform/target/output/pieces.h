/* The files of a recording in pieces: PATH.000001 and so on. */
#ifndef TARGET_OUTPUT_PIECES_H
#define TARGET_OUTPUT_PIECES_H

#include "platform/common/capture_file.h"

/* Returns `name`. */
char *piece_name(char name[CAPTURE_PATH_SIZE], const char *path, u32 number);
/* The highest number that earlier recordings left, or 0. */
u32 pieces_find_last(const char *path);
/* Of the pieces up to `last`, keeps that many; all if `keep` is 0. */
void pieces_trim(const char *path, u32 last, u32 keep);

#endif
