#include "platform/host/files/match.h"

#include "arch/host.h"
#include "core/stream/frame.h"
#include "platform/host/base/names.h"
#include "platform/host/files/elf_symbols.h"
#include "platform/host/files/kernel_image.h"
#include "platform/host/files/regular.h"

enum worth { WORTH_FRAMES = 1, WORTH_LINES = 2, WORTH_SYMBOLS = 4 };
enum { PERF_BUILD_ID_BYTES = 20, LARGEST_PACKED_MODULE = 1 << 26 };

void match_start(struct match *match, const struct dso *dso)
{
    *match = (struct match){.dso = dso};
    match->identity.kind = (u8)dso->identity_kind;
    match->identity.size = (u8)dso->identity_size;
    memcpy(match->identity.bytes, dso->identity, dso->identity_size);
}

static size_t read_elf(void *context, u64 offset, void *bytes, size_t size)
{
    const struct elf *elf = context;
    struct elf_range range = elf_bytes(elf, offset, MINIMUM(size, elf->size - offset));
    if (range.size)
        elf_copy(elf, range.bytes, bytes, range.size);
    return range.size;
}

static struct identity identify(struct elf *elf, enum identity_kind kind)
{
    struct identity identity = {0};
    struct elf_range id = elf_build_id(elf);
    if (kind != IDENTITY_FINGERPRINT && id.size) {
        identity.kind = IDENTITY_BUILD_ID;
        identity.size = (u8)MINIMUM(id.size, (size_t)IDENTITY_MOST_BYTES);
        memcpy(identity.bytes, id.bytes, identity.size);
    } else if (kind != IDENTITY_BUILD_ID && elf->has_code) {
        identity_of_file(&identity, IDENTITY_FINGERPRINT, read_elf, elf);
    }
    return identity;
}

/* perf pads a shorter build-id with zeroes, and cuts a longer one. */
static bool same_identity(const struct identity *wanted, const struct identity *found)
{
    size_t compared = wanted->size == PERF_BUILD_ID_BYTES ? wanted->size : sizeof wanted->bytes;
    return wanted->size && found->size && !memcmp(wanted->bytes, found->bytes, compared);
}

static bool fits_board(const struct elf *elf, const struct capture *capture)
{
    const struct architecture *board =
        architecture_of_task(capture->properties[PROPERTY_ARCH], elf->word_size);
    return !board || (board == architecture_of_file(elf->machine) &&
                      elf->big_endian == (capture->machine.big_endian != 0));
}

static struct elf_range debug_link(const struct match *match)
{
    const struct elf *elf = match->binary.runtime;
    struct elf_range link = {0};
    if (elf)
        link = elf_section_bytes(elf, elf_section_named(elf, ".gnu_debuglink"));
    return link.size > 4 && memchr(link.bytes, 0, link.size - 4) ? link : (struct elf_range){0};
}

const char *match_debug_link(const struct match *match)
{
    return (const char *)debug_link(match).bytes;
}

static bool is_linked_debug_file(const struct match *match, const struct elf *elf)
{
    struct elf_range link = debug_link(match);
    u8 block[65536];
    u32 crc = 0;
    if (!link.size)
        return false;
    for (size_t at = 0; at < elf->size; at += sizeof block)
        crc = crc32_add(crc, block, read_elf((void *)elf, at, block, sizeof block));
    return crc == elf_number(match->binary.runtime, link.bytes + link.size - 4, 4);
}

static bool is_same_build(const struct match *match, struct elf *elf)
{
    struct identity found = identify(elf, match->identity.kind);
    if (found.size || elf->has_code)
        return same_identity(&match->identity, &found);
    return is_linked_debug_file(match, elf);
}

/* NULL if the file is the dso's. */
static const char *objection(struct match *match, struct elf *elf)
{
    const struct dso *dso = match->dso;
    if (elf->type != (dso->kind == DSO_MODULE ? ELF_RELOCATABLE : ELF_EXECUTABLE) &&
        (dso->kind == DSO_MODULE || elf->type != ELF_SHARED))
        return "is another kind of ELF file";
    if (match->identity.kind != IDENTITY_NONE ? !is_same_build(match, elf)
                                              : !fits_board(elf, dso->capture))
        return fits_board(elf, dso->capture) ? "is another build" : "is for another architecture";
    if (match->identity.kind == IDENTITY_NONE && !elf->has_code)
        return "cannot be checked against the capture, which has no build-id for it";
    if (dso->kind == DSO_KERNEL || dso->kind == DSO_MODULE)
        return kernel_image_objection(elf, dso, match->binary.runtime, &match->binary.slide);
    return NULL;
}

static unsigned worth(const struct elf *elf)
{
    if (!elf)
        return 0;
    return (elf_full_symbols(elf).count ? WORTH_SYMBOLS : 0) |
           (elf_has_section(elf, ".debug_line") ? WORTH_LINES : 0) |
           (elf_has_section(elf, ".debug_frame") ? WORTH_FRAMES : 0);
}

static unsigned worth_at_run_time(const struct elf *elf)
{
    return !elf ? 0 : !elf->has_code ? 1 : !elf->section_count ? 2 : 3;
}

static void note_once(const char **note, const char *path, const char *reason)
{
    char *text = memory_printf("%s %s", path, reason);
    *note = *note ? *note : name_printable(text);
    free(text);
}

static void keep(struct match *match, struct elf *elf)
{
    struct binary *binary = &match->binary;
    struct elf *const before[] = {binary->runtime,
                                  binary->debug == binary->runtime ? NULL : binary->debug, elf};
    if (match->identity.kind == IDENTITY_NONE)
        match->identity = identify(elf, IDENTITY_NONE);
    if (worth_at_run_time(elf) > worth_at_run_time(binary->runtime))
        binary->runtime = elf;
    if (worth(elf) > worth(binary->debug))
        binary->debug = elf;
    if (!worth(binary->debug))
        binary->debug = binary->runtime;
    binary->in_kernel = match->dso->kind == DSO_KERNEL || match->dso->kind == DSO_MODULE;
    if (elf->damage)
        note_once(&match->stale_debug, elf->path, "is damaged");
    for (size_t i = 0; i < LENGTH_OF(before); i++)
        if (before[i] != binary->runtime && before[i] != binary->debug)
            elf_close(before[i]);
}

void match_refuse(struct match *match, const char *path, const char *reason)
{
    note_once(&match->refusal, path, reason);
}

void match_elf(struct match *match, struct elf *elf)
{
    const char *reason = objection(match, elf);
    if (!reason) {
        keep(match, elf);
        return;
    }
    /* Another stripped copy is of no interest once the runtime file is known. */
    reason = elf->damage ? "is damaged, or another build" : reason;
    if (worth(elf) || elf->damage)
        note_once(&match->stale_debug, elf->path, reason);
    match_refuse(match, elf->path, reason);
    elf_close(elf);
}

static struct elf *open_packed(const char *path, struct error *error)
{
    size_t size;
    char *bytes = regular_read(path, LARGEST_PACKED_MODULE, &size, error);
    struct elf *elf = bytes ? elf_unpack(path, (u8 *)bytes, size, error) : NULL;
    free(bytes);
    return elf;
}

static bool is_open(const struct elf *elf, const char *path)
{
    return elf && !strcmp(elf->path, path);
}

void match_path(struct match *match, const char *path)
{
    struct error error;
    char reason[sizeof error.message];
    if (is_open(match->binary.runtime, path) || is_open(match->binary.debug, path))
        return;
    const char *ending = strrchr(path, '.');
    bool packed = match->dso->kind == DSO_MODULE && ending &&
                  (!strcmp(ending, ".xz") || !strcmp(ending, ".gz") || !strcmp(ending, ".zst"));
    struct elf *elf = packed ? open_packed(path, &error) : elf_open(path, &error);
    if (elf) {
        match_elf(match, elf);
        return;
    }
    text_format(reason, sizeof reason, "cannot be read: %s", error.message);
    match_refuse(match, path, reason);
    if (strcmp(error.message, NOT_ELF) != 0)
        note_once(&match->stale_debug, path, reason);
}

bool match_has_symbols(const struct match *match)
{
    return worth(match->binary.debug) & WORTH_SYMBOLS;
}

bool match_is_complete(const struct match *match)
{
    return match_has_symbols(match) && worth(match->binary.debug) & WORTH_LINES &&
           match->binary.runtime->has_code;
}
