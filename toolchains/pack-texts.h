/* The encoder for texts.h. The caller owns both buffers. */
#ifndef TOOLCHAINS_PACK_TEXTS_H
#define TOOLCHAINS_PACK_TEXTS_H

#include <stddef.h>

/* The first block has `first_size` of the `size` bytes. Returns the packed size, having checked
 * that it unpacks to `text`; 0 if it does not fit. */
size_t pack_texts(const unsigned char *text, size_t first_size, size_t size, unsigned char *packed,
                  size_t room);

#endif
