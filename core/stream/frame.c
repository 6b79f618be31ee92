#include "core/stream/frame.h"

void stream_models_reset(struct stream_models *models)
{
    name_model_reset(&models->names);
    head_model_reset(&models->heads);
    body_model_reset(&models->bodies);
}

u32 crc32_add(u32 crc, const void *bytes, size_t size)
{
    static const u32 of_nibble[16] = {0x00000000, 0x1db71064, 0x3b6e20c8, 0x26d930ac,
                                      0x76dc4190, 0x6b6b51f4, 0x4db26158, 0x5005713c,
                                      0xedb88320, 0xf00f9344, 0xd6d6a3e8, 0xcb61b38c,
                                      0x9b64c2b0, 0x86d3d2d4, 0xa00ae278, 0xbdbdf21c};
    crc = ~crc;
    for (size_t at = 0; at < size; at++) {
        crc ^= ((const u8 *)bytes)[at];
        crc = crc >> 4 ^ of_nibble[crc & 15];
        crc = crc >> 4 ^ of_nibble[crc & 15];
    }
    return ~crc;
}
