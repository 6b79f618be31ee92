#include "platform/target/record/kernel_modules.h"

#include <string.h>

#include "platform/target/emit.h"
#include "platform/target/files.h"

enum { MODULES_MOST = 512 };

static struct kernel_module modules[MODULES_MOST];
static u32 count;
static bool current;

static void tell_code(enum map_kind kind, const char *name, u64 start, u32 size, u8 told)
{
    char notes[1024];
    struct identity identity = {0};
    int length = file_read(notes, sizeof notes,
                           kind == MAP_OF_KERNEL ? "/sys/kernel/notes"
                                                 : "/sys/module/%s/notes/.note.gnu.build-id",
                           name);
    if (length > 0) {
        /* Notes fill whole words, so a byte that is missing was taken for a final newline. */
        notes[length] = '\n';
        identity_of_notes(&identity, (u8 *)notes, (size_t)length + 1,
                          __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    }
    emitter.draft.as.map.start = start;
    emitter.draft.as.map.size = size;
    emitter.draft.as.map.kind = kind;
    emit_map(name, &identity, told);
}

void kernel_tell(const char *symbol, u64 address, u8 told)
{
    tell_code(MAP_OF_KERNEL, symbol, address, 0, told);
}

/* "e1000 163840 0 - Live 0xffffffffc0a00000" */
static void read_modules(void)
{
    struct file_reader reader;
    reader_open(&reader, "/proc/modules");
    count = 0;
    for (char *line; (line = reader_line(&reader));) {
        char *name_end = strchr(line, ' ');
        u32 size;
        u64 start = 0;
        if (count == MODULES_MOST || !name_end || !text_decimal(name_end + 1, &size))
            continue;
        for (const char *at = name_end; at && !start; at = strchr(at + 1, ' '))
            if (text_after(at, " 0x"))
                text_number(at + 1, 16, &start);
        struct kernel_module *module = &modules[count];
        *name_end = '\0';
        if (module->start != start || strcmp(module->name, line) != 0)
            module->told = UNTOLD;
        module->start = start;
        module->size = size;
        text_copy(module->name, sizeof module->name, line);
        count += start != 0;
    }
    /* Since Linux 6.4 the size also counts data that lies elsewhere. */
    for (struct kernel_module *module = modules; module < modules + count; module++)
        for (const struct kernel_module *other = modules; other < modules + count; other++)
            if (other->start - module->start - 1 < module->size)
                module->size = (u32)(other->start - module->start);
    current = true;
}

const struct kernel_module *kernel_modules_touch(u64 address)
{
    if (!current)
        read_modules();
    for (struct kernel_module *module = modules; module < modules + count; module++) {
        if (address - module->start < module->size) {
            if (module->told != TOLD)
                tell_code(MAP_OF_MODULE, module->name, module->start, module->size, module->told);
            module->told = TOLD;
            return module;
        }
    }
    return NULL;
}

void kernel_modules_expire(void)
{
    current = false;
}

void kernel_modules_restart(bool new_piece)
{
    for (u32 i = 0; i < count; i++)
        modules[i].told = told_after_restart(modules[i].told, new_piece);
}
