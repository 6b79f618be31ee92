#include "platform/target/stat/cgroup.h"

#include <string.h>

#include "platform/target/files.h"

static const char *next_word(const char *words, const char *ends)
{
    words += strcspn(words, ends);
    return words + (*words != '\0');
}

/* A line of /proc/mounts is "device folder type option,option 0 0". */
int cgroup_open(const char *name, struct error *error)
{
    struct file_reader reader;
    char root[256] = "";
    bool has_own_hierarchy = false; /* which takes the controller from cgroup2 */
    reader_open(&reader, "/proc/mounts");
    for (const char *line; (line = reader_line(&reader));) {
        const char *folder = next_word(line, " ");
        const char *type = next_word(folder, " ");
        bool serves = !*root && text_after(type, "cgroup2 ");
        for (const char *word = type; !has_own_hierarchy && *word; word = next_word(word, ","))
            if (text_after(type, "cgroup ") && text_after(word, "perf_event"))
                serves = has_own_hierarchy = true;
        if (serves)
            text_format(root, sizeof root, "%.*s", (int)(type - folder) - 1, folder);
    }
    if (!*root)
        error_set(error, "-G needs cgroups: mount -t cgroup2 none /sys/fs/cgroup");
    else if (!reader_open(&reader, "%s/%s/.", root, name))
        error_set(error, "-G %s: there is no such cgroup under %s", name, root);
    else
        return reader.fd;
    return -1;
}

/* On a freshly mounted cgroup2, no child has perf_event until that file is first written. */
bool cgroup_explain(struct error *error)
{
    struct error reason = *error;
    return error_set(error, "%s; -G needs a controller in cgroup.subtree_control", reason.message);
}
