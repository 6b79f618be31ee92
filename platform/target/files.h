/* Reads /proc and /sys with no heap. Each path is given as a text_printf format. Callers own the
 * buffers and readers. */
#ifndef TARGET_FILES_H
#define TARGET_FILES_H

#include "core/text.h"

/* Reads as much as fits, less a final newline, and ends it with a NUL. Returns the length, or a
 * negated errno with the buffer empty. */
int file_read(char *buffer, size_t capacity, const char *path, ...) PRINTF_LIKE(3);
/* The decimal number, perhaps negative, that the file starts with; else `otherwise`. */
int file_number(int otherwise, const char *path, ...) PRINTF_LIKE(2);

/* Whether the process or thread would be in /proc, which need not be mounted. */
bool task_exists(s32 id);

enum { READER_SIZE = 4352 }; /* holds a line of /proc/PID/maps */

/* Goes through a file's lines or a folder's names. What it gives is valid until the next call. */
struct file_reader {
    int fd; /* a negated errno if it did not open, and then it reads as empty */
    u32 start;
    u32 end;
    char buffer[READER_SIZE] __attribute__((aligned(8)));
};

/* Returns whether it opened. */
bool reader_open(struct file_reader *reader, const char *path, ...) PRINTF_LIKE(2);
/* The next line without its newline, cut to the buffer's size; NULL at the end. */
char *reader_line(struct file_reader *reader);
/* Copies the last whole line that has been read ahead, or "". Returns the `start` from which that
 * line would come next. */
u32 reader_peek_last(const struct file_reader *reader, char line[READER_SIZE]);
/* The folder's next name that does not start with a dot; NULL at the end. */
char *reader_name(struct file_reader *reader);
/* Reaching the end closes a reader; this is for stopping sooner, and harmless after that. */
void reader_close(struct file_reader *reader);

#endif
