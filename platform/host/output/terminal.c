#include "platform/host/output/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "platform/common/message.h"

/* The alternate screen, with no cursor and no wrapping; and back. */
static const char enter_screen[] = "\033[?1049h\033[?25l\033[?7l";
static const char leave_screen[] = "\033[0m\033[?7h\033[?25h\033[?1049l";

static int keyboard;
static struct termios users_modes;
static volatile sig_atomic_t is_open, was_resumed;
static struct screen_size drawn_size;
static char typed[256];

static void take_over(void)
{
    struct termios modes = users_modes;
    modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    /* In `ssh board perflet record ... | perflet-host top`, ssh polls this terminal too and would
     * take half of the keys. A poll does not wake for fewer than VMIN bytes, while a non-blocking
     * read gives whatever there is. */
    modes.c_cc[VMIN] = 255;
    modes.c_cc[VTIME] = 0;
    tcsetattr(keyboard, TCSANOW, &modes);
    write_all(STDOUT_FILENO, enter_screen, sizeof enter_screen - 1);
}

static void give_back(void)
{
    write_all(STDOUT_FILENO, leave_screen, sizeof leave_screen - 1);
    tcsetattr(keyboard, TCSANOW, &users_modes);
}

static void on_signal(int number)
{
    int interrupted_errno = errno;
    if (is_open)
        give_back();
    if (number != SIGTSTP) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    raise(SIGSTOP);
    if (is_open)
        take_over();
    was_resumed = true;
    errno = interrupted_errno;
}

bool terminal_open(struct error *error)
{
    static const int signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM,
                                  SIGXCPU, SIGABRT, SIGBUS,  SIGFPE,  SIGILL,  SIGSEGV, SIGTSTP};
    keyboard = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (keyboard < 0 || tcgetattr(keyboard, &users_modes))
        return error_set(error, "cannot read keys from /dev/tty: %s; use `report` instead",
                         strerror(errno));
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < LENGTH_OF(signals); i++)
        sigaction(signals[i], &action, NULL);
    atexit(terminal_close);
    is_open = true;
    take_over();
    return true;
}

void terminal_close(void)
{
    if (!is_open)
        return;
    give_back();
    is_open = false;
    close(keyboard);
}

static struct screen_size current_size(void)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    /* A serial line has no size. */
    return (struct screen_size){size.ws_row ? size.ws_row : 24, size.ws_col ? size.ws_col : 80};
}

struct screen_size terminal_size(void)
{
    return drawn_size = current_size();
}

/* The key at the start of `typed`, whose bytes it counts in `length`. */
static int decode(size_t *length)
{
    static const struct {
        char sequence[3];
        int key;
    } sequences[] = {{"A", KEY_UP},       {"B", KEY_DOWN},      {"C", KEY_RIGHT}, {"D", KEY_LEFT},
                     {"H", KEY_HOME},     {"1~", KEY_HOME},     {"F", KEY_END},   {"4~", KEY_END},
                     {"5~", KEY_PAGE_UP}, {"6~", KEY_PAGE_DOWN}};
    *length = 1;
    if (typed[0] != KEY_ESCAPE || (typed[1] != '[' && typed[1] != 'O'))
        return typed[0] == '\b' ? KEY_BACKSPACE : (u8)typed[0];
    *length = 2 + strspn(typed + 2, "0123456789;");
    *length += typed[*length] != '\0';
    for (size_t i = 0; i < LENGTH_OF(sequences); i++)
        if (text_after(typed + 2, sequences[i].sequence))
            return sequences[i].key;
    return KEY_NONE;
}

int terminal_key(void)
{
    struct screen_size size = current_size();
    if (was_resumed || size.rows != drawn_size.rows || size.columns != drawn_size.columns) {
        was_resumed = false;
        drawn_size = size;
        return KEY_REDRAW;
    }
    if (!*typed) {
        ssize_t got = read(keyboard, typed, sizeof typed - 1);
        if (got <= 0)
            return got && (errno == EAGAIN || errno == EINTR) ? KEY_NONE : KEY_HANG_UP;
        typed[got] = '\0';
    }
    size_t length;
    int key = decode(&length);
    memmove(typed, typed + length, sizeof typed - length);
    return key;
}
