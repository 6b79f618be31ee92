/* The board as it was at the current record: its threads, their names and their mappings. */
#ifndef HOST_MACHINE_H
#define HOST_MACHINE_H

#include "platform/host/base/table.h"
#include "platform/host/machine/dso.h"

struct mapping {
    u64 start;
    u64 end;
    u64 bias; /* an address minus this is its place's offset */
    struct dso *dso;
};

/* A process's executable mappings. */
struct address_space {
    ARRAY(struct mapping) mappings; /* sorted, apart */
    u32 users;
    /* Unique among all spaces, and new after each change: a key for caches. Never 0. */
    u32 version;
};

struct thread {
    u32 pid;
    u32 tid;
    const char *comm; /* printable */
    struct address_space *space;
};

/* Owns the dsos of all captures that are read together. */
struct dso_set {
    ARRAY(struct dso *) all;
    struct table by_identity;
};

struct machine;

struct machine *machine_new(struct dso_set *dsos, const struct capture *capture);
void machine_apply(struct machine *machine, const struct record *record);
/* Valid until the next machine_apply(). A thread never heard of is named ":TID". */
const struct thread *machine_thread(struct machine *machine, u32 pid, u32 tid);
/* The dso is never NULL: an address in no mapping is in one of kind DSO_UNKNOWN. */
struct place machine_kernel_place(const struct machine *machine, u64 address);
struct place machine_user_place(const struct machine *machine, const struct thread *thread,
                                u64 address);
void machine_free(struct machine *machine);

/* NULL if the address is in none. */
const struct mapping *space_find(const struct address_space *space, u64 address);
void dso_set_free(struct dso_set *dsos);

#endif
