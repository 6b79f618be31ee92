#include "platform/host/input/paths.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

#include "platform/host/base/names.h"
#include "platform/host/input/input.h"

static int is_wanted(const struct dirent *entry)
{
    const char *ending = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && !(ending && !strcmp(ending, ".old"));
}

static int compare_names(const struct dirent **first, const struct dirent **second)
{
    for (const char *a = (*first)->d_name, *b = (*second)->d_name;; a++, b++) {
        size_t a_digits = strspn(a, "0123456789"), b_digits = strspn(b, "0123456789");
        if (a_digits && b_digits && a_digits != b_digits)
            return COMPARE(a_digits, b_digits);
        if (*a != *b || !*a)
            return COMPARE((u8)*a, (u8)*b);
    }
}

void input_paths_add(struct input_paths *paths, const char *path)
{
    struct dirent **entries;
    int count = input_is_folder(path) ? scandir(path, &entries, is_wanted, compare_names) : -1;
    if (count < 0) {
        *ARRAY_PUSH(paths->all) = (struct input_path){name_intern(path), true};
        return;
    }
    for (int i = 0; i < count; i++) {
        struct stat status;
        char *inner = memory_printf("%s/%s", path, entries[i]->d_name);
        if (!stat(inner, &status) &&
            (S_ISREG(status.st_mode) || (S_ISDIR(status.st_mode) && !input_is_folder(inner))))
            *ARRAY_PUSH(paths->all) = (struct input_path){name_intern(inner), false};
        free(inner);
        free(entries[i]);
    }
    free(entries);
}
