#include "platform/target/record/paths.h"

#include <string.h>

#include "core/text.h"

enum { POOL_WORDS = 6144, HEADER_WORDS = sizeof(struct path) / sizeof(u32) };
enum { FIRST_PATH = HEADER_WORDS + 1 };

/* Paths lie end to end, up to one of no words. */
static u32 pool[POOL_WORDS + HEADER_WORDS];

struct path *paths_at(u16 number)
{
    return (struct path *)&pool[number];
}

/* Puts the path where [at, end) was unused. `end` is 0 if nothing follows. */
static u16 place(u32 at, u32 end, u32 words, const char *text, u32 inode)
{
    struct path *path = paths_at((u16)at);
    struct path *rest = paths_at((u16)(at + words));
    if (!end) {
        rest->words = 0;
    } else if (end - at - words > HEADER_WORDS) {
        *rest = (struct path){.words = (u16)(end - at - words)};
        rest->text[0] = '\0';
    } else {
        words = end - at;
    }
    *path = (struct path){inode, 0, (u16)words};
    memcpy(path->text, text, text_length(text) + 1);
    return (u16)at;
}

u16 paths_intern(const char *text, u32 inode)
{
    u32 words = HEADER_WORDS + (u32)text_length(text) / sizeof(u32) + 1;
    u32 unused = FIRST_PATH; /* where the run of unused paths before `at` starts */
    u32 room = 0;
    u32 room_end = 0;
    u32 at = FIRST_PATH;
    for (struct path *path; (path = paths_at((u16)at))->words;) {
        if (path->inode == inode && !strcmp(path->text, text))
            return (u16)at;
        at += path->words;
        if (path->users) {
            unused = at;
        } else if (!room && at - unused >= words) {
            room = unused;
            room_end = at;
        }
    }
    if (room)
        return place(room, room_end, words, text, inode);
    return unused + words <= POOL_WORDS ? place(unused, 0, words, text, inode) : 0;
}
