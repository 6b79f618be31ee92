#include "platform/host/symbols/disassembly.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "platform/host/base/names.h"
#include "platform/host/base/temporary.h"
#include "platform/host/files/elf_excerpt.h"

enum { MOST_OUTPUT = 1 << 28, OPERANDS_COLUMN = 7, LONGEST_INSTRUCTION = 2048 };

struct naming {
    struct binary *binary;
    const struct function *function;
    struct demangler *demangler;
};

/* The tool follows an address with "<f+0x12>", knowing of no other function. */
static void print_target(struct text *text, const struct naming *naming, const char *line,
                         const char *end)
{
    const char *digits = end;
    struct function target;
    u64 address;
    while (digits > line && isxdigit((u8)digits[-1]))
        digits--;
    if (!text_number(digits, 16, &address) || !binary_function(naming->binary, address, &target))
        return;
    bool inside = target.start == naming->function->start;
    const char *name = binary_function_name(naming->binary, &target);
    text_printf(text, " <%s", inside ? "" : demangler_get(naming->demangler, name));
    if (inside || address != target.start)
        text_printf(text, "+0x%llx", address - target.start);
    text_put(text, '>');
}

static const char *tidy(const struct naming *naming, const char *line)
{
    char buffer[LONGEST_INSTRUCTION] = "";
    struct text text = {.buffer = buffer, .capacity = sizeof buffer};
    for (const char *at = line; *at;) {
        size_t blanks = strspn(at, " \t");
        if (text_after(at, " <f") && strchr(at, '>')) {
            print_target(&text, naming, line, at);
            at = strchr(at, '>') + 1;
        } else if (blanks) {
            size_t width = OPERANDS_COLUMN - MINIMUM(text.length, OPERANDS_COLUMN - 1U);
            at += blanks;
            text_printf(&text, "%*s", *at ? (int)width : 0, "");
        } else {
            text_put(&text, *at++);
        }
    }
    return name_printable(buffer);
}

/* An instruction's line is "ADDRESS:\tTEXT". */
static void parse_output(const struct naming *naming, char *output, disassembly *instructions)
{
    char *state = NULL;
    for (char *line; (line = strtok_r(output, "\r\n", &state)); output = NULL) {
        u64 address;
        const char *rest = text_number(line + strspn(line, " "), 16, &address);
        if (rest && *rest == ':' && address - naming->function->start < naming->function->size)
            *ARRAY_PUSH(*instructions) =
                (struct disassembled){address, tidy(naming, rest + 1 + strspn(rest + 1, " \t"))};
    }
}

static bool run_program(const char *program, const char *path, const struct naming *naming,
                        disassembly *instructions, struct error *error)
{
    tool_output output = {0};
    bool ran = tool_run((const char *[]){program, "-dz", "--no-show-raw-insn", path, NULL}, NULL, 0,
                        MOST_OUTPUT, &output, error);
    if (ran)
        parse_output(naming, output.items, instructions);
    free(output.items);
    return ran && (instructions->count || error_set(error, "%s gave no instructions", program));
}

/* The host's own objdump often knows only the host's architecture. */
static bool run_programs(const char *path, const struct naming *naming, disassembly *instructions,
                         struct error *error)
{
    const char *cross = tool_for_target("objdump");
    struct error first;
    struct error second;
    return run_program(cross ? cross : "objdump", path, naming, instructions, &first) ||
           run_program("llvm-objdump", path, naming, instructions, &second) ||
           error_set(error,
                     "%.140s; %.100s; set CROSS_COMPILE to your toolchain's prefix, or install "
                     "binutils-multiarch or llvm",
                     first.message, second.message);
}

bool disassemble(struct binary *binary, const struct function *function,
                 struct demangler *demangler, disassembly *instructions, struct error *error)
{
    char path[32];
    int fd = temporary_file(error);
    if (fd < 0)
        return false;
    FILE *file = fdopen(fd, "w");
    if (!file) {
        close(fd);
        return error_set(error, "cannot write a temporary file: %s", strerror(errno));
    }
    bool done = false;
    if (!elf_write_excerpt(file, binary, function))
        error_set(error, "%s does not hold its code; give a --sysroot with the program itself",
                  binary->runtime->path);
    else if (fflush(file) || fcntl(fd, F_SETFD, 0))
        error_set(error, "cannot write a temporary file: %s", strerror(errno));
    else
        done = run_programs(text_format(path, sizeof path, "/dev/fd/%d", fd),
                            &(struct naming){binary, function, demangler}, instructions, error);
    fclose(file);
    return done;
}
