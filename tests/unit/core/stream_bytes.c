/* Every target writes the same bytes for the same records. The host's stream test shows that these
 * streams decode to what was written; a change in a value here is a change of format. */
#include "tests/support/check.h"
#include "tests/support/random_records.h"

static void writes_the_same_bytes_everywhere(void)
{
    const struct memory_stream *stream = random_stream(1, 40000, 4000, 30);
    CHECK_EQUAL(stream->size, 1556216);
    CHECK_EQUAL(crc32_add(0, stream->bytes, stream->size), 0xde75c934);
}

int main(void)
{
    RUN(writes_the_same_bytes_everywhere);
    return check_status();
}
