/* Finds, on first use, the host's copy of each piece of code that was mapped on the board. A file
 * that does not match the capture is never given. All that it returns lives until files_free(). */
#ifndef HOST_FILES_H
#define HOST_FILES_H

#include "platform/host/files/binary.h"
#include "platform/host/machine/dso.h"

struct files_options {
    const char *const *sysroots;
    size_t sysroot_count;
    const char *vmlinux;  /* or NULL */
    const char *kallsyms; /* or NULL */
};

struct files;

/* NULL if one of the paths cannot be used. */
struct files *files_new(const struct files_options *options, struct error *error);
/* NULL if nothing matches. Quick after the first call for a dso. */
struct binary *files_binary(struct files *files, const struct dso *dso);
/* The symbol around a place's offset among those that need no ELF file: carried in the capture, or
 * listed in a copy of kallsyms or a JIT map. */
bool files_listed_symbol(struct files *files, const struct dso *dso, u64 offset,
                         struct carried_symbol *symbol);
/* For the closing message: a place in the dso had no symbol. */
void files_note_unnamed(struct files *files, const struct dso *dso);
/* For the closing message: a line of its own, said once. */
void files_note(struct files *files, const char *format, ...) PRINTF_LIKE(2);
/* A source file's path on the host, which the caller frees; NULL if it is nowhere. */
char *files_source(struct files *files, const char *path);
/* The closing message: what was wanted but missing, mismatched or damaged, by share of samples,
 * where it was looked for, and which tools were lacking. `samples` is by dso number. It has several
 * lines, all printable, and no final newline; the caller frees it. NULL if all is well. Call it
 * while the dsos still exist. */
char *files_message(const struct files *files, const u64 *samples, size_t count);
/* Takes NULL too. */
void files_free(struct files *files);

#endif
