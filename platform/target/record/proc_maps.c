#include "platform/target/record/proc_maps.h"

#include "core/text.h"

/* "00400000-00452000 r-xp 00000000 08:02 173521      /usr/bin/dbus-daemon" */
bool proc_maps_parse(const char *line, struct new_mapping *mapping)
{
    enum { START, END, OFFSET, MAJOR, MINOR, INODE, FIELDS };
    u64 fields[FIELDS];
    for (unsigned i = 0; i < FIELDS; i++) {
        line = text_number(line, i == INODE ? 10 : 16, &fields[i]);
        if (!line)
            return false;
        if (i == END && (text_length(line) < sizeof " r-xp" || line[3] != 'x'))
            return false;
        line += i == END ? sizeof " r-xp" : *line != '\0';
    }
    while (*line == ' ')
        line++;
    *mapping = (struct new_mapping){fields[START], fields[END] - fields[START], fields[OFFSET],
                                    (u32)fields[INODE], *line ? line : "//anon"};
    return true;
}
