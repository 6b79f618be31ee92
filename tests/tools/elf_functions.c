/* elf_functions FILE [SECTION]: for each hexadecimal address on standard input, prints the start,
 * size, instruction set and name of its function. With SECTION, writes that section's content. */
#include <stdio.h>
#include <stdlib.h>

#include "platform/host/files/binary.h"

int main(int count, char **arguments)
{
    struct error error;
    char line[64];
    struct elf *elf = count > 1 ? elf_open(arguments[1], &error) : NULL;
    if (!elf)
        return 2;
    struct binary binary = {.runtime = elf, .debug = elf};
    struct elf_range section = count > 2 ? elf_section(elf, arguments[2]) : (struct elf_range){0};
    if (section.size)
        fwrite(section.bytes, 1, section.size, stdout);
    while (count == 2 && fgets(line, sizeof line, stdin)) {
        struct function function;
        if (binary_function(&binary, strtoull(line, NULL, 16), &function))
            printf("%llx %llu %s %s\n", function.start, function.size,
                   function.compressed ? "compressed" : "plain",
                   binary_function_name(&binary, &function));
        else
            puts("none");
    }
    if (elf->damage)
        fprintf(stderr, "%s\n", elf->damage);
    binary_close(&binary);
    return 0;
}
