/* The rule for each address of a process, worked out once for each place in a file. The cache owns
 * its modules and rules; the files and dsos must outlive its use. */
#ifndef HOST_UNWIND_RULE_CACHE_H
#define HOST_UNWIND_RULE_CACHE_H

#include "platform/host/files/files.h"
#include "platform/host/machine/machine.h"
#include "platform/host/unwind/module.h"

/* What was worked out for one place. */
struct known_place {
    struct rule rule;
    struct module *module; /* NULL without a file */
    struct site site;
    u64 entry;        /* of its function, once a call has shown it; else 0 */
    s8 never_returns; /* 1 or -1, once it was asked */
    bool tried_from_sp;
    bool generated; /* code made at run time */
};

struct recent_address {
    u64 address;
    u32 version; /* of the address space */
    u32 place;   /* position, times two, plus one if interrupted */
};

struct dso_rules {
    bool opened;
    struct module *module;
    struct table places; /* positions plus one */
};

enum { RECENT_ADDRESSES = 1 << 14 };

struct rule_cache {
    struct files *files;
    bool keeps_rules;
    bool keeps_recent;
    ARRAY(struct dso_rules) dsos; /* by number */
    ARRAY(struct known_place) places;
    struct known_place helper; /* any in the kernel's helper page */
    struct recent_address recent[RECENT_ADDRESSES];
};

/* The cache starts as all zeroes. */
void rule_cache_init(struct rule_cache *cache, struct files *files);
/* NULL if the address is in no mapping. Valid until the next call. */
struct known_place *rule_cache_find(struct rule_cache *cache, const struct address_space *space,
                                    const struct architecture *architecture, u64 address,
                                    bool interrupted);
void rule_cache_free(struct rule_cache *cache);

#endif
