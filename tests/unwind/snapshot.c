/* Linked into a program, samples it where there are no perf events, as under qemu-user: a timer's
 * handler saves its context and the stack above it, for tests/tools/unwind_snapshots.c.
 *
 * SP_AT is the offset of sp in a ucontext_t. Writes the files `snapshots`, `maps` and `trampoline`:
 * an ELF image of the page that handlers return to, which stands in for a vDSO. */
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/time.h>
#include <unistd.h>

#include "tests/unwind/snapshot.h"

enum { PAGE = 4096 };

static int snapshots;
static off_t offset;
static char *volatile trampoline;

static void take_snapshot(int number, siginfo_t *information, void *context)
{
    (void)number, (void)information;
    char *sp;
    memcpy(&sp, (char *)context + SP_AT, sizeof sp);
    trampoline = __builtin_return_address(0);
    off_t at = offset + pwrite(snapshots, context, SNAPSHOT_CONTEXT_BYTES, offset);
    offset += SNAPSHOT_CONTEXT_BYTES + SNAPSHOT_STACK_BYTES;
    /* Page by page, since the stack may end. */
    for (ssize_t done = 1; at < offset && done > 0; at += done, sp += done) {
        size_t size = PAGE - (uintptr_t)sp % PAGE;
        done =
            pwrite(snapshots, sp, size < (size_t)(offset - at) ? size : (size_t)(offset - at), at);
    }
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 100}, NULL);
}

__attribute__((constructor)) static void start_snapshots(void)
{
    snapshots = open("snapshots", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    struct sigaction action = {.sa_sigaction = take_snapshot, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(SIGALRM, &action, NULL);
    raise(SIGALRM);
}

static void save_trampoline(const char *page)
{
    ElfW(Ehdr) header = *(ElfW(Ehdr) *)(getauxval(AT_PHDR) - sizeof header);
    ElfW(Phdr) segment = {
        .p_type = PT_LOAD, .p_flags = PF_R | PF_X, .p_filesz = 2 * PAGE, .p_memsz = 2 * PAGE};
    header.e_entry = header.e_shoff = header.e_shnum = header.e_shstrndx = 0;
    header.e_phnum = 1;
    FILE *file = fopen("trampoline", "w");
    fwrite(&header, sizeof header, 1, file);
    fwrite(&segment, sizeof segment, 1, file);
    fseek(file, PAGE, SEEK_SET);
    fwrite(page, PAGE, 1, file);
    fclose(file);
}

static int save_mappings(struct dl_phdr_info *object, size_t size, void *maps)
{
    (void)size;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        bool is_program = (uintptr_t)object->dlpi_phdr == getauxval(AT_PHDR);
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_X)
            fprintf(maps, "%lx %lx %lx %s\n", (long)(object->dlpi_addr + segment->p_vaddr),
                    (long)segment->p_memsz, (long)segment->p_offset,
                    is_program ? "/frames" : object->dlpi_name);
    }
    return 0;
}

__attribute__((destructor)) static void end_snapshots(void)
{
    signal(SIGALRM, SIG_IGN);
    char *page = trampoline - (uintptr_t)trampoline % PAGE;
    save_trampoline(page);
    FILE *maps = fopen("maps", "w");
    fprintf(maps, "%lx %x %x /trampoline\n", (long)page - 1, PAGE + 1, PAGE - 1);
    dl_iterate_phdr(save_mappings, maps);
    fclose(maps);
}
