#include "arch/arm/board_syscalls.h"
