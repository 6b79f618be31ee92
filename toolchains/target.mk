# Chooses the compiler, the flags for a board build, and ARCH, the folder under arch/.

TARGETS := $(sort $(notdir $(wildcard toolchains/targets/*)))

ifdef CROSS_COMPILE
ifeq ($(origin CC),default)
CC := $(CROSS_COMPILE)gcc
endif
ifeq ($(origin AR),default)
AR := $(CROSS_COMPILE)ar
endif
ifeq ($(origin TARGET),file)
TARGET := $(patsubst %-,%,$(notdir $(lastword $(CROSS_COMPILE))))
endif
endif

# Each is FOLDER:PATTERN, for the first word of a triple; the first match counts.
ARCH_PATTERNS := x86:x86_64 x86:i%86 aarch64:aarch64% aarch64:arm64% arm:arm% arm:thumb% mips:mips% \
	riscv:riscv% powerpc:powerpc% powerpc:ppc% s390:s390%
field = $(word $1,$(subst :, ,$2))
arch_of = $(firstword $(foreach pair,$(ARCH_PATTERNS),$(if \
	$(filter $(call field,2,$(pair)),$(firstword $(subst -, ,$1))),$(call field,1,$(pair)))) generic)

SMALL_CFLAGS := -ffunction-sections -fdata-sections -fomit-frame-pointer -fno-stack-protector \
	-fno-unwind-tables -fno-asynchronous-unwind-tables -fno-ident
# Inline only what leaves less code, and spend no registers on hoisting constants out of loops.
LTO_OPTIONS := -inline-threshold=-14000 -disable-machine-licm
# Where the budget leaves room, these are compiled less tightly, as stack copies spend their time there.
HOT_SOURCES := $(addprefix core/stream/,coder.c dictionary.c stack_model.c) \
	$(addprefix platform/target/record/,mappings.c user_state.c)
TIGHT_TARGETS := armv7 mips mipsel powerpc powerpc64le
# Texts are packed only where the budget needs it, as unpacking adds to each start.
PACKED_TARGETS := aarch64 $(TIGHT_TARGETS)
SMALL_LDFLAGS := -static -s -Wl,--gc-sections,--build-id=none

# Kernel builds and Buildroot export an ARCH of their own, so it is always worked out here.
ifeq ($(TARGET),native)
override ARCH := $(call arch_of,$(shell $(CC) $(CFLAGS) -dumpmachine))
else ifneq ($(origin CC),default)
override ARCH := $(call arch_of,$(shell $(CC) $(CFLAGS) -dumpmachine))
ifneq ($(filter-out $(ARCH),$(foreach known,$(filter $(TARGETS),$(TARGET)),$(call arch_of,$(known)))),)
$(error CC=$(CC) does not compile for $(TARGET); unset it to use the project's toolchain)
endif
BOARD_CFLAGS ?= -Os $(SMALL_CFLAGS)
BOARD_LDFLAGS ?= $(SMALL_LDFLAGS)
else ifneq ($(filter $(TARGETS),$(TARGET)),)
override ARCH := $(call arch_of,$(TARGET))
CC := toolchains/cc $(TARGET)
AR := toolchains/ar
NM ?= llvm-nm
OBJCOPY ?= llvm-objcopy
BOARD_CFLAGS ?= -Oz -flto $(SMALL_CFLAGS)
BOARD_LDFLAGS ?= $(SMALL_LDFLAGS) -Wl,--icf=all,-O2,-z,norelro,--no-rosegment,--no-eh-frame-hdr \
	-Wl,-T,toolchains/discard.ld $(LTO_OPTIONS:%=-Wl,-mllvm,%)
ifeq ($(ARCH),mips)
# lld defines this only if it is wanted before LTO, which may be what first calls the compiler's helpers.
BOARD_LDFLAGS += -Wl,-u,_gp_disp
endif
LEAN_LIBC := $(BUILD)/lean-musl.o
BOARD_FINISH ?= $(BUILD)/finish $@
ifeq ($(filter $(TIGHT_TARGETS),$(TARGET)),)
$(HOT_SOURCES:%.c=$(BUILD)/board/%.o): BOARD_CFLAGS += -Os
endif
-include toolchains/tuning/$(TARGET).mk
else
$(error unknown TARGET '$(TARGET)'; give CC= or CROSS_COMPILE= for it, or choose from: $(TARGETS))
endif
