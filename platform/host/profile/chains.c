#include "platform/host/profile/chains.h"

#include <string.h>

#include "core/text.h"
#include "platform/host/base/shortcuts.h"

enum { CACHED_LOCATION_BITS = 14, CACHED_THREADS = 64, CACHED_FRAMES = 256 };

struct cached_location {
    u64 address;
    u32 version; /* of the space, doubled, plus one for a return address */
    u32 location;
    u32 dso;
    u32 alone; /* the stack that has only this frame, once it is known */
};

/* A thread's last user-side return addresses, outermost first, and the stacks that end in them. */
struct cached_chain {
    u32 version;
    u32 depth;
    struct {
        u64 address;
        u32 stack;
    } frames[CACHED_FRAMES];
};

struct chains {
    struct stacks *stacks;
    struct unwinder *unwinder;
    bool cached;
    u64 chain[SAMPLE_MOST_FRAMES + 1];
    u32 latest_dso;
    struct cached_location locations[1 << CACHED_LOCATION_BITS];
    struct cached_chain threads[CACHED_THREADS];
};

/* Where a part of a chain is looked up. */
struct side {
    const struct machine *machine;
    const struct thread *thread; /* NULL for code that we know nothing of, such as a guest's */
    bool kernel;
    u32 version;
};

struct chains *chains_new(struct stacks *stacks, struct files *files)
{
    struct chains *chains = memory_new(1, sizeof *chains);
    chains->stacks = stacks;
    chains->unwinder = unwinder_new(files);
    chains->cached = shortcut_allowed("chains");
    return chains;
}

static bool in_kernel(const struct sample *sample)
{
    return sample->mode == MODE_KERNEL || sample->mode == MODE_GUEST_KERNEL ||
           sample->mode == MODE_HYPERVISOR;
}

bool chains_complete(struct chains *chains, const struct capture *capture,
                     const struct thread *thread, struct sample *sample)
{
    u32 kernel_depth = in_kernel(sample) ? MAXIMUM(sample->kernel_depth, 1) : 0;
    /* The kernel copies nothing while the stack pointer is on a page not yet touched. */
    bool has_copy =
        sample->user.word_size &&
        (sample->user.stack_size || capture->events.items[sample->event].as.flags & EVENT_STACKS);
    if (!sample->user.word_size && kernel_depth == sample->kernel_depth && sample->depth &&
        sample->chain[0] == sample->ip)
        return false;

    struct unwind_job job = {capture,
                             thread->space,
                             sample,
                             chains->chain + kernel_depth,
                             MAXIMUM(SAMPLE_MOST_FRAMES - kernel_depth, 1),
                             0};
    if (kernel_depth > 1)
        memcpy(chains->chain, sample->chain, kernel_depth * sizeof(u64));
    if (has_copy) {
        sample->cut = (u8)unwind_stack(chains->unwinder, &job);
    } else if (sample->user.word_size) {
        unwind_mend_chain(chains->unwinder, &job);
    } else if (sample->depth > sample->kernel_depth) {
        job.depth = MINIMUM(sample->depth - sample->kernel_depth, job.room);
        memcpy(job.chain, sample->chain + sample->kernel_depth, job.depth * sizeof(u64));
    }
    /* A precise event's address lies a little before the interrupted one. */
    chains->chain[0] = sample->ip;
    sample->chain = chains->chain;
    sample->kernel_depth = kernel_depth;
    sample->depth = MINIMUM(MAXIMUM(kernel_depth + job.depth, 1), SAMPLE_MOST_FRAMES);
    return has_copy;
}

static void locate(struct chains *chains, const struct side *side, bool is_return,
                   struct cached_location *found)
{
    /* A call can be a mapping's last instruction. */
    u64 inside = found->address - (is_return && found->address);
    struct location location = {side->kernel && side->thread
                                    ? machine_kernel_place(side->machine, inside)
                                    : machine_user_place(side->machine, side->thread, inside),
                                side->kernel, is_return, 0};
    location.place.offset += found->address - inside;
    found->location = stacks_location(chains->stacks, &location);
    found->dso = location.place.dso->number;
}

static u32 push_frame(struct chains *chains, const struct side *side, u32 callers, u64 address,
                      bool is_return)
{
    u32 version = side->version * 2 + is_return;
    struct cached_location uncached = {0}, *cached = &uncached;
    if (side->thread && chains->cached)
        cached =
            &chains
                 ->locations[hash_mix((u64)version << 40, address) >> (64 - CACHED_LOCATION_BITS)];
    if (cached->address != address || cached->version != version) {
        *cached = (struct cached_location){.address = address, .version = version};
        locate(chains, side, is_return, cached);
    }
    chains->latest_dso = cached->dso;
    if (callers)
        return stacks_push(chains->stacks, callers, cached->location);
    if (!cached->alone)
        cached->alone = stacks_push(chains->stacks, 0, cached->location);
    return cached->alone;
}

/* Pushes frames[count - 1] down to frames[0]. */
static u32 push_frames(struct chains *chains, const struct side *side, u32 stack, const u64 *frames,
                       u32 count)
{
    while (count--)
        stack = push_frame(chains, side, stack, frames[count], count);
    return stack;
}

static u32 push_user_frames(struct chains *chains, const struct side *side, u32 tid,
                            const u64 *frames, u32 count)
{
    struct cached_chain *last = &chains->threads[tid % CACHED_THREADS];
    u32 cacheable = chains->cached && side->thread && count ? MINIMUM(count - 1, CACHED_FRAMES) : 0;
    u32 known = last->version == side->version ? MINIMUM(last->depth, cacheable) : 0;
    u32 done = 0;
    while (done < known && last->frames[done].address == frames[count - 1 - done])
        done++;
    u32 stack = done ? last->frames[done - 1].stack : 0;
    if (done < cacheable) {
        last->version = side->version;
        last->depth = cacheable;
    }
    for (; done < cacheable; done++) {
        u64 address = last->frames[done].address = frames[count - 1 - done];
        stack = last->frames[done].stack = push_frame(chains, side, stack, address, true);
    }
    return push_frames(chains, side, stack, frames, count - done);
}

/* ARM's kernel enters a system call or a new thread with the first byte of ret_fast_syscall or its
 * like as the return address. Only the idle task starts with a real call. */
static bool starts_without_call(const struct capture *capture, const struct sample *sample)
{
    return sample->tid && text_after(capture->properties[PROPERTY_ARCH], "arm");
}

u32 chains_intern(struct chains *chains, const struct capture *capture,
                  const struct machine *machine, const struct thread *thread,
                  const struct sample *sample)
{
    struct side side = {machine, sample->mode <= MODE_USER ? thread : NULL, false,
                        thread->space->version};
    u32 stack = push_user_frames(chains, &side, sample->tid, sample->chain + sample->kernel_depth,
                                 sample->depth - sample->kernel_depth);
    if (!sample->kernel_depth)
        return stack;
    side.kernel = true;
    side.version = machine_kernel_version(machine);
    u32 count = sample->kernel_depth;
    if (starts_without_call(capture, sample))
        stack = push_frames(chains, &side, stack, sample->chain + --count, 1);
    return push_frames(chains, &side, stack, sample->chain, count);
}

u32 chains_sampled_dso(const struct chains *chains)
{
    return chains->latest_dso;
}

void chains_forget(struct chains *chains)
{
    memset(chains->locations, 0, sizeof chains->locations);
    for (size_t i = 0; i < CACHED_THREADS; i++)
        chains->threads[i].depth = 0;
}

void chains_free(struct chains *chains)
{
    unwinder_free(chains->unwinder);
    free(chains);
}
