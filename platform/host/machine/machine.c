#include "platform/host/machine/machine.h"

#include <string.h>

#include "platform/host/base/names.h"

enum { MOST_VDSO_BYTES = 1 << 20 };

struct machine {
    struct dso_set *dsos;
    const struct capture *capture;
    struct threads threads;
    struct dso *unknown;
    struct dso *kernel;
    struct address_space modules;
    struct dso *vdsos[2];       /* of 32 and 64-bit processes */
    struct table carried_files; /* dso numbers, plus one, by the stream's file numbers */
};

struct machine *machine_new(struct dso_set *dsos, const struct capture *capture)
{
    struct machine *machine = memory_new(1, sizeof *machine);
    machine->dsos = dsos;
    machine->capture = capture;
    machine->unknown = dsos->all.count ? dsos->all.items[0] : dso_add(dsos, capture, DSO_UNKNOWN);
    machine->kernel = dso_add(dsos, capture, DSO_KERNEL);
    space_reset(&machine->modules, NULL);
    return machine;
}

static struct dso *carried_file(struct machine *machine, u64 file)
{
    u32 *number = table_slot(&machine->carried_files, file);
    if (!*number)
        *number = dso_add(machine->dsos, machine->capture, DSO_UNKNOWN)->number + 1;
    struct dso *dso = machine->dsos->all.items[*number - 1];
    dso->self_contained = true;
    return dso;
}

/* Each word size has its own image under the one name. */
static struct dso *vdso(struct machine *machine, bool wide)
{
    if (!machine->vdsos[wide]) {
        machine->vdsos[wide] = dso_add(machine->dsos, machine->capture, DSO_VDSO);
        dso_describe(machine->vdsos[wide], &(struct record){.text = "[vdso]"});
    }
    return machine->vdsos[wide];
}

static struct dso *process_dso(struct machine *machine, const struct record *record)
{
    struct dso *dso;
    if (record->as.map.file)
        dso = carried_file(machine, record->as.map.file);
    else if (!strcmp(record->text, "[vdso]"))
        dso = vdso(machine, record->as.map.start >> 32);
    else
        return dso_of_map(machine->dsos, machine->capture, record);
    dso_describe(dso, record);
    return dso;
}

static void apply_map(struct machine *machine, const struct record *record)
{
    const struct map_record *map = &record->as.map;
    struct mapping mapping = {.start = map->start,
                              .end = map->start + MINIMUM(map->size, ~map->start)};
    if (map->kind == MAP_OF_KERNEL) {
        dso_describe(machine->kernel, record);
        machine->kernel->self_contained = map->file;
        space_renew(&machine->modules);
    } else if (map->kind == MAP_OF_MODULE) {
        mapping.dso = dso_of_map(machine->dsos, machine->capture, record);
        mapping.dso->kernel = machine->kernel;
        mapping.dso->self_contained = map->file;
        space_map(&machine->modules, &mapping);
    } else if (map->kind == MAP_OF_PROCESS) {
        mapping.dso = process_dso(machine, record);
        if (mapping.dso->kind != DSO_JIT)
            mapping.bias = map->start - map->offset;
        space_map(threads_get(&machine->threads, (u32)map->pid, (u32)map->pid)->space, &mapping);
    }
}

static void apply_comm(struct machine *machine, const struct record *record)
{
    const struct comm_record *comm = &record->as.comm;
    struct thread *thread = threads_get(&machine->threads, (u32)comm->pid, (u32)comm->tid);
    thread->comm = name_printable(record->text);
    if (comm->exec)
        space_begin_exec(thread->space);
    /* These are not the program before: the pid was reused, or damage hid what happened. */
    if (comm->exec && (thread->ended_at || record->repeat))
        space_end_exec(thread->space);
    thread->ended_at = 0;
}

static void apply_symbol(struct machine *machine, const struct record *record)
{
    const struct symbol_record *symbol = &record->as.symbol;
    struct dso *dso = symbol->file ? carried_file(machine, symbol->file) : machine->kernel;
    *ARRAY_PUSH(dso->symbols) =
        (struct carried_symbol){symbol->start, symbol->size, name_intern(record->text)};
}

static void apply_vdso(struct machine *machine, const struct record *record)
{
    struct dso *dso = vdso(machine, record->as.vdso.word_size == 8);
    size_t end = dso->image.count + record->data_size;
    if (record->as.vdso.offset != dso->image.count || !record->data_size || end > MOST_VDSO_BYTES)
        return;
    ARRAY_RESERVE(dso->image, end);
    memcpy(dso->image.items + dso->image.count, record->data, record->data_size);
    dso->image.count = end;
}

static void apply_sample(struct machine *machine, const struct sample *sample)
{
    if (sample->mode == MODE_USER)
        space_end_exec(threads_get(&machine->threads, sample->pid, sample->tid)->space);
}

void machine_apply(struct machine *machine, const struct record *record)
{
    switch (record->kind) {
    case RECORD_SAMPLE:
        apply_sample(machine, record->as.sample);
        break;
    case RECORD_COMM:
        apply_comm(machine, record);
        break;
    case RECORD_FORK:
        threads_fork(&machine->threads, &record->as.task);
        break;
    case RECORD_EXIT:
        threads_exit(&machine->threads, (u32)record->as.task.tid);
        break;
    case RECORD_MAP:
        apply_map(machine, record);
        break;
    case RECORD_SYMBOL:
        apply_symbol(machine, record);
        break;
    case RECORD_VDSO:
        apply_vdso(machine, record);
        break;
    default:
        break;
    }
}

const struct thread *machine_thread(struct machine *machine, u32 pid, u32 tid)
{
    return threads_get(&machine->threads, pid, tid);
}

struct place machine_kernel_place(const struct machine *machine, u64 address)
{
    const struct mapping *module = space_find(&machine->modules, address);
    /* A counter that interrupts late can give a user address in kernel mode. */
    struct dso *other = address < machine->kernel->base / 2 ? machine->unknown : machine->kernel;
    return (struct place){module ? module->dso : other, address};
}

struct place machine_user_place(const struct machine *machine, const struct thread *thread,
                                u64 address)
{
    const struct mapping *mapping = thread ? space_find(thread->space, address) : NULL;
    if (!mapping)
        return (struct place){machine->unknown, address};
    return (struct place){mapping->dso, address - mapping->bias};
}

u32 machine_kernel_version(const struct machine *machine)
{
    return machine->modules.version;
}

size_t machine_threads_held(const struct machine *machine)
{
    return machine->threads.all.count;
}

void machine_free(struct machine *machine)
{
    threads_free(&machine->threads);
    space_reset(&machine->modules, NULL);
    table_free(&machine->carried_files);
    free(machine);
}
