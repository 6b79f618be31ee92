#include <string.h>

#include "core/fingerprint.h"

struct bytes {
    const u8 *data;
    size_t size;
};

static size_t read_bytes(void *context, u64 offset, void *room, size_t size)
{
    const struct bytes *file = context;
    if (offset >= file->size)
        return 0;
    size = MINIMUM(size, file->size - (size_t)offset);
    memcpy(room, file->data + offset, size);
    return size;
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
    struct identity identity;
    identity_of_file(&identity, IDENTITY_BUILD_ID, read_bytes, &(struct bytes){data, size});
    identity_of_notes(&identity, data, size, size % 2);
    return 0;
}
