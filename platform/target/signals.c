#include "platform/target/signals.h"

#include <signal.h>

#include "arch/board.h"

static const u8 caught[] = {SIGINT, SIGTERM, SIGHUP, SIGCHLD, SIGUSR2, SIGPIPE, SIGXFSZ};

enum {
    STOPS = 1 << SIGINT | 1 << SIGTERM | 1 << SIGHUP,
    PRIVATE_STOP = 0 /* its bit in `arrived`, which no signal has */
};

static struct {
    volatile u32 arrived; /* a bit for each signal; the handler runs only inside signals_wait */
    sigset_t inherited_mask;
    struct sigaction inherited[LENGTH_OF(caught)];
} signals;

static void note_signal(int number, siginfo_t *info, void *context)
{
    (void)context;
    bool from_terminal = number == SIGINT && info->si_code == SI_KERNEL;
    signals.arrived |= 1U << number;
    if (1U << number & STOPS && !from_terminal)
        signals.arrived |= 1U << PRIVATE_STOP;
}

void signals_catch(void)
{
    static struct sigaction action;
    action.sa_sigaction = note_signal;
    action.sa_flags = SA_SIGINFO;
    for (unsigned i = 0; i < LENGTH_OF(caught); i++)
        sigaddset(&action.sa_mask, caught[i]);
    sigprocmask(SIG_BLOCK, &action.sa_mask, &signals.inherited_mask);
    for (unsigned i = 0; i < LENGTH_OF(caught); i++) {
        struct sigaction *inherited = &signals.inherited[i];
        sigaction(caught[i], &action, inherited);
        if (caught[i] == SIGHUP && inherited->sa_handler == SIG_IGN)
            sigaction(SIGHUP, inherited, NULL);
    }
}

void signals_restore(void)
{
    for (unsigned i = 0; i < LENGTH_OF(caught); i++)
        sigaction(caught[i], &signals.inherited[i], NULL);
    sigprocmask(SIG_SETMASK, &signals.inherited_mask, NULL);
}

void signals_wait(struct pollfd *fds, unsigned count, u32 timeout_ns)
{
    /* A poll that finds something ready delivers no signal, and a busy ring is always ready. */
    if (board_wait(fds, count, timeout_ns) > 0)
        board_wait(NULL, 0, 0);
}

bool signals_stop_requested(void)
{
    return signals.arrived & STOPS;
}

bool signals_take(int number)
{
    bool arrived = signals.arrived >> number & 1;
    signals.arrived &= ~(1U << number);
    return arrived;
}

bool signals_take_private_stop(void)
{
    return signals_take(PRIVATE_STOP);
}
