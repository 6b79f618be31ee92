/* The inside of `struct files`: what was found for each dso. */
#ifndef HOST_FINDINGS_H
#define HOST_FINDINGS_H

#include "platform/host/files/files.h"
#include "platform/host/files/kallsyms.h"
#include "platform/host/files/match.h"
#include "platform/host/files/symbol_list.h"
#include "platform/host/files/sysroots.h"

struct finding {
    struct match match;
    bool searched;
    size_t image_size; /* of a vDSO, when it was searched for */
    bool unnamed;      /* a place in it had no symbol */
    struct symbol_list carried;
    size_t carried_count;
    bool list_sought;
    bool has_jit_map;
    struct symbol_list jit_map;
    struct kallsyms_part *listed; /* or NULL */
    u64 list_slide;
    bool kallsyms_sought;
    struct kallsyms *cached_kallsyms;
};

struct files {
    struct sysroots sysroots;
    char *vmlinux;
    const char *kallsyms_path;
    struct kallsyms *kallsyms;
    ARRAY(struct finding *) findings; /* by dso number; NULL where nothing was asked */
    ARRAY(const char *) notes;        /* interned */
};

#endif
