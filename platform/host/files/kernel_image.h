/* Where vmlinux and the modules lay in the board's memory. */
#ifndef HOST_KERNEL_IMAGE_H
#define HOST_KERNEL_IMAGE_H

#include "platform/host/files/elf.h"
#include "platform/host/machine/dso.h"

/* Why the file cannot be the kernel's or module's; or NULL, with `*slide` set to how far above the
 * file's addresses its code lay. Gives a module's sections addresses, counted from 0. `known` is a
 * file that has matched already, or NULL. */
const char *kernel_image_objection(struct elf *elf, const struct dso *dso, const struct elf *known,
                                   u64 *slide);

#endif
