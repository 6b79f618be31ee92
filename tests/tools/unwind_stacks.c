/* unwind_stacks CAPTURE SYSROOT NAMES: prints each sample's user stack as "whole" or why it was
 * cut, then ";outermost;...;innermost". It is unwound with the files of SYSROOT, which may be
 * stripped, and named with those of NAMES. */
#include <stdio.h>

#include "platform/host/files/files.h"
#include "platform/host/profile/profile.h"
#include "platform/host/unwind/unwind.h"

static void print_location(struct files *names, const struct location *location)
{
    const struct dso *dso = location->place.dso;
    struct binary *binary =
        dso->kind == DSO_FILE || dso->kind == DSO_VDSO ? files_binary(names, dso) : NULL;
    struct function function;
    u64 address = location->place.offset;
    if (binary && binary_address(binary, address - location->is_return, &address) &&
        binary_function(binary, address, &function))
        printf(";%s", binary_function_name(binary, &function));
    else
        printf(";%s", dso->name);
    printf("+%llx", address + location->is_return);
}

static void print_stack(struct files *names, const struct stacks *stacks, u32 stack)
{
    if (!stack)
        return;
    const struct location *location = &stacks->locations.items[stacks->nodes.items[stack].location];
    print_stack(names, stacks, stacks->nodes.items[stack].callers);
    if (!location->kernel)
        print_location(names, location);
}

static struct files *files_of(const char *sysroot)
{
    struct error error;
    struct files *files =
        files_new(&(struct files_options){.sysroots = &sysroot, .sysroot_count = 1}, &error);
    if (!files) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    return files;
}

int main(int count, char **arguments)
{
    if (count != 4)
        return 2;
    const char *path = arguments[1];
    struct profile_options options = {
        .paths = &path, .path_count = 1, .files = files_of(arguments[2]), .callers = true};
    struct files *names = files_of(arguments[3]);
    struct profile profile = {0};
    struct profile_sample sample;
    bool opened = profile_open(&profile, &options);
    while (opened && profile_next(&profile, &sample)) {
        printf("%s", sample.cut ? unwind_cut_reason(sample.cut) : "whole");
        print_stack(names, &profile.stacks, sample.stack);
        printf("\n");
    }
    int status = !opened || profile.failed;
    profile_close(&profile);
    files_free(options.files);
    files_free(names);
    return status;
}
