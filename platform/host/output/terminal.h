/* The whole screen and single keys. The terminal is put back on exit, on any signal that ends the
 * program and while it is suspended. */
#ifndef HOST_TERMINAL_H
#define HOST_TERMINAL_H

#include "core/text.h"

/* Other keys are their bytes. */
enum key {
    KEY_NONE,
    KEY_ESCAPE = 0x1b,
    KEY_BACKSPACE = 0x7f,
    KEY_UP = 0x100,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_REDRAW, /* the size has changed, or the program was resumed */
    KEY_HANG_UP
};

/* How often to ask for a key; poll() cannot tell when one has come. */
enum { TERMINAL_POLL_MS = 30 };

struct screen_size {
    unsigned rows;
    unsigned columns;
};

/* Draws on standard output, and takes keys from /dev/tty, so standard input stays free. */
bool terminal_open(struct error *error);
/* Does nothing unless it is open. */
void terminal_close(void);
struct screen_size terminal_size(void);
/* Never waits. */
int terminal_key(void);

#endif
