#include "core/stream/frame.h"

void stream_models_reset(struct stream_models *models)
{
    name_model_reset(&models->names);
    bytes_fill(&models->times, 0, sizeof models->times);
    head_model_reset(&models->heads);
    body_model_reset(&models->bodies);
}

u32 crc32_add(u32 crc, const void *bytes, size_t size)
{
    /* The usual table of 256, split by the halves of a byte. */
    static const u32 of_half[2][16] = {
        {0x00000000, 0x77073096, 0xee0e612c, 0x990951ba, 0x076dc419, 0x706af48f, 0xe963a535,
         0x9e6495a3, 0x0edb8832, 0x79dcb8a4, 0xe0d5e91e, 0x97d2d988, 0x09b64c2b, 0x7eb17cbd,
         0xe7b82d07, 0x90bf1d91},
        {0x00000000, 0x1db71064, 0x3b6e20c8, 0x26d930ac, 0x76dc4190, 0x6b6b51f4, 0x4db26158,
         0x5005713c, 0xedb88320, 0xf00f9344, 0xd6d6a3e8, 0xcb61b38c, 0x9b64c2b0, 0x86d3d2d4,
         0xa00ae278, 0xbdbdf21c}};
    crc = ~crc;
    for (size_t at = 0; at < size; at++) {
        crc ^= ((const u8 *)bytes)[at];
        crc = crc >> 8 ^ of_half[0][crc & 15] ^ of_half[1][crc >> 4 & 15];
    }
    return ~crc;
}
