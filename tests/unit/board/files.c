#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/target/files.h"
#include "tests/support/check.h"

static char folder[] = "/tmp/perflet-files-XXXXXX";
static struct file_reader reader;

static const char *path_of(unsigned number)
{
    static char path[128];
    return text_format(path, sizeof path, "%s/a-long-enough-name-%u", folder, number);
}

static void put_file(unsigned number, const char *content)
{
    FILE *file = fopen(path_of(number), "w");
    if (CHECK(file)) {
        fputs(content, file);
        fclose(file);
    }
}

static void whole_files_and_numbers(void)
{
    char text[6];
    put_file(0, "-12\n");
    CHECK_EQUAL(file_read(text, sizeof text, "%s", path_of(0)), 3);
    CHECK_TEXT(text, "-12");
    CHECK_EQUAL(file_number(7, "%s", path_of(0)), -12);
    put_file(0, "longer than the buffer");
    CHECK_EQUAL(file_read(text, sizeof text, "%s", path_of(0)), 5);
    CHECK_EQUAL(file_number(7, "%s", path_of(0)), 7);
    CHECK_EQUAL(file_read(text, sizeof text, "%s/absent", folder), -ENOENT);
    CHECK_TEXT(text, "");
    CHECK(!reader_open(&reader, "%s/absent", folder) && !reader_line(&reader) &&
          !reader_name(&reader));
}

static void lines_of_any_length(void)
{
    enum { LINES = 200, LONGEST = 10000, KEPT = 4200 };
    static char content[LINES * LONGEST];
    u32 lengths[LINES];
    char *next = content;
    for (unsigned i = 0; i < LINES; i++) {
        lengths[i] = random_below(i % 4 ? 60 : LONGEST - 1) + (i == LINES - 1);
        memset(next, 'a' + (int)i % 26, lengths[i]);
        next += lengths[i];
        *next++ = i < LINES - 1 ? '\n' : '\0';
    }
    put_file(0, content);
    CHECK(reader_open(&reader, "%s", path_of(0)));
    for (unsigned i = 0; i < LINES; i++) {
        const char *line = reader_line(&reader);
        const char letter[] = {(char)('a' + i % 26), '\0'};
        CHECK(line && !line[strspn(line, letter)] &&
              (lengths[i] > KEPT ? strlen(line) >= KEPT : strlen(line) == lengths[i]));
    }
    CHECK(!reader_line(&reader) && reader.fd < 0);
}

static void every_name_of_a_large_folder(void)
{
    enum { FILES = 300 };
    unsigned seen[FILES] = {0};
    for (unsigned i = 0; i < FILES; i++)
        put_file(i, "");
    CHECK(reader_open(&reader, "%s", folder));
    for (const char *name; (name = reader_name(&reader));)
        seen[strtoul(name + strlen("a-long-enough-name-"), NULL, 10) % FILES]++;
    for (unsigned i = 0; i < FILES; i++) {
        CHECK_EQUAL(seen[i], 1);
        unlink(path_of(i));
    }
}

int main(void)
{
    if (!mkdtemp(folder))
        return 1;
    RUN(whole_files_and_numbers);
    RUN(lines_of_any_length);
    RUN(every_name_of_a_large_folder);
    rmdir(folder);
    return check_status();
}
