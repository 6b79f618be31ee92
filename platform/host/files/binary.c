#include "platform/host/files/binary.h"

#include "platform/host/base/memory.h"
#include "platform/host/files/functions.h"

/* A separate debug file no longer says where its segments lay in the file, but a linker puts each
 * at the first offset after the last that agrees with its address. */
static u64 offset_after(u64 end, const struct elf_segment *segment)
{
    return end + ((segment->address - end) & (MAXIMUM(segment->alignment, 1) - 1));
}

bool binary_address(const struct binary *binary, u64 offset, u64 *address)
{
    const struct elf *elf = binary->runtime;
    u64 end = 0;
    *address = offset - binary->slide;
    for (u32 i = 0; i < elf->segment_count && !binary->in_kernel; i++) {
        const struct elf_segment *segment = &elf->segments[i];
        if (segment->type != SEGMENT_LOAD)
            continue;
        u64 start = elf->has_code ? segment->offset : offset_after(end, segment);
        u64 size = elf->has_code ? segment->file_size : segment->memory_size;
        if (segment->flags & SEGMENT_EXECUTABLE && offset - start < size) {
            *address = offset - start + segment->address;
            return true;
        }
        end = start + size;
    }
    return binary->in_kernel;
}

struct elf_range binary_loaded_section(const struct binary *binary, const char *name)
{
    const struct elf *runtime = binary->runtime;
    if (runtime->section_count)
        return elf_section_bytes(runtime, elf_section_named(runtime, name));
    const struct elf_section *section = elf_section_named(binary->debug, name);
    if (!section)
        return (struct elf_range){0};
    struct elf_range range = elf_loaded_at(runtime, section->address);
    range.size = (size_t)MINIMUM(range.size, section->size);
    return range;
}

u64 binary_shift_of(const struct binary *binary, const struct elf *debug)
{
    const struct elf_section *now = elf_section_named(binary->runtime, ".text");
    const struct elf_section *linked = elf_section_named(debug, ".text");
    return now && linked ? now->address - linked->address : 0;
}

void binary_close(struct binary *binary)
{
    function_index_free(binary->functions);
    if (binary->debug != binary->runtime)
        elf_close(binary->debug);
    elf_close(binary->runtime);
    *binary = (struct binary){0};
}
