/* Writes constructed captures, whose right answers a test can work out for itself. One at a time;
 * any failure ends the program. */
#ifndef TESTS_HOST_CAPTURE_H
#define TESTS_HOST_CAPTURE_H

#include "core/record.h"

/* Starts a 64-bit capture with these NULL-terminated events, ungrouped, and four CPUs on two
 * sockets. "-" is standard output. The description stays open for capture_put() until the first of
 * the other calls. */
void capture_begin(const char *path, const char *const events[], u64 event_flags);
/* The same for a piece of a recording. Piece N starts at N + 1 seconds. */
void capture_begin_piece(const char *path, const char *const events[], u64 event_flags,
                         u64 recording, u64 piece);
/* Any record. One with no time comes a millisecond after the one before. */
void capture_put(struct record record);
void capture_thread(u32 pid, u32 tid, const char *comm);
/* Maps a file whose symbols are carried under the number `file`, unless that is 0. */
void capture_map(u32 pid, u64 start, u64 size, const char *path, u64 file);
/* `start` is an offset in the file, or with file 0 an address in the kernel. */
void capture_symbol(u64 file, u64 start, u64 size, const char *name);
/* A period of 0 stands for 1, and no mode for user mode. */
void capture_sample(struct sample sample);
/* For a test that writes what no writer should. */
struct stream_writer *capture_writer(void);
/* Sends what is pending as a frame. */
void capture_flush(void);
void capture_end(void);

#endif
