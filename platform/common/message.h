/* Messages for the user, and unbuffered output to a descriptor. */
#ifndef COMMON_MESSAGE_H
#define COMMON_MESSAGE_H

#include "core/text.h"

enum exit_status { STATUS_OK, STATUS_FAILED, STATUS_WRONG_CALL };

/* Set by main(); leads every message. */
extern const char *program_name;

/* One line on standard error, in text_printf's formats. */
void message(const char *format, ...) PRINTF_LIKE(1);
/* Prints the error and returns STATUS_FAILED. */
int message_failure(const struct error *error);
/* Formatted text on a descriptor, as it is. */
void print_to(int fd, const char *format, ...) PRINTF_LIKE(2);

/* Writes everything, through short writes and signals; errno says why not. */
bool write_all(int fd, const void *bytes, size_t size);
/* write_all as a write_callback whose context points to the descriptor. */
bool write_to_descriptor(void *fd, const void *bytes, size_t size);

#endif
