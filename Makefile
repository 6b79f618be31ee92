# One non-recursive build. Sources are found by folder; toolchains/ and tests/ add their own rules.

TARGET ?= native
# Never from the environment, where it may name a folder that `make clean` must not remove.
BUILD = build/$(TARGET)
PREFIX ?= /usr/local
# Only bash expands the tilde of PREFIX=~/.local.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
.DEFAULT_GOAL := all

# May set CC, AR, ARCH, BOARD_CFLAGS, BOARD_LDFLAGS and BOARD_FINISH for TARGET.
-include toolchains/target.mk

WARNINGS := -Wall -Wextra -Wconversion
COMMON_FLAGS := -std=c99 $(WARNINGS) -I. -D_FILE_OFFSET_BITS=64
BOARD_FLAGS := $(COMMON_FLAGS) -D_GNU_SOURCE -DPERFLET_BOARD -Iarch/$(or $(ARCH),generic)
HOST_FLAGS := $(COMMON_FLAGS) -D_XOPEN_SOURCE=700 -pthread
BOARD_CFLAGS ?= -Os -g -ffunction-sections -fdata-sections
BOARD_LDFLAGS ?= -Wl,--gc-sections
# Small structs that are stored by fields and loaded as one vector stall each sample.
HOST_CFLAGS ?= -O2 -g -fno-tree-slp-vectorize

sources = $(sort $(wildcard $(addsuffix /*.c,$1) $(addsuffix /*/*.c,$1) $(addsuffix /*/*/*.c,$1)))
SHARED_SOURCES := $(call sources,core platform/common)
# The board's codec is compiled to write only.
BOARD_SOURCES := $(filter-out core/stream/reader.c,$(SHARED_SOURCES)) $(wildcard arch/board*.c) \
	$(call sources,platform/target)
HOST_SOURCES := $(SHARED_SOURCES) $(sort $(wildcard arch/host*.c arch/*/host*.c)) \
	$(call sources,platform/host)
BOARD_OBJECTS := $(BOARD_SOURCES:%.c=$(BUILD)/board/%.o)
HOST_OBJECTS := $(HOST_SOURCES:%.c=$(BUILD)/host/%.o)

BOARD_CC = $(CC) $(BOARD_FLAGS) $(CPPFLAGS) $(BOARD_CFLAGS) $(CFLAGS)
HOST_CC = $(CC) $(HOST_FLAGS) -I$(BUILD)/generated $(CPPFLAGS) $(HOST_CFLAGS) $(CFLAGS)

.PHONY: all board host clean always
.DELETE_ON_ERROR:
all: board $(if $(filter native,$(TARGET)),host)
board: $(BUILD)/perflet
host: $(BUILD)/perflet-host

# Objects are rebuilt when the compiler or its flags change; `make install` takes them as they are.
SETTINGS := $(strip $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(BOARD_CFLAGS) $(HOST_CFLAGS))
ifneq ($(SETTINGS),$(shell cat $(BUILD)/settings 2>/dev/null))
$(BUILD)/settings: $(if $(filter install%,$(MAKECMDGOALS)),,always)
endif
$(BUILD)/settings:
	@mkdir -p $(@D)
	@printf '%s\n' '$(subst ','\'',$(SETTINGS))' >$@

$(BUILD)/board/%.o: %.c $(BUILD)/settings
	@mkdir -p $(@D)
	$(BOARD_CC) -MMD -MP -c $< -o $@

$(BUILD)/host/%.o: %.c $(BUILD)/settings
	@mkdir -p $(@D)
	$(HOST_CC) -MMD -MP -c $< -o $@

$(BUILD)/perflet: $(BOARD_OBJECTS)
	$(BOARD_CC) $(BOARD_LDFLAGS) $(LDFLAGS) $^ -o $@
	$(BOARD_FINISH)

# The host links an archive, which leaves out the parts of core/ that open events.
$(BUILD)/host.a: $(filter-out %/main.o,$(HOST_OBJECTS))
$(BUILD)/board.a: $(filter-out %/main.o,$(BOARD_OBJECTS))
$(BUILD)/%.a:
	rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/perflet-host: $(BUILD)/host/platform/host/main.o $(BUILD)/host.a
	$(HOST_CC) $(LDFLAGS) $^ -lm -o $@

clean:
	rm -rf build $(BUILD)

include $(sort $(wildcard toolchains/*rules.mk platform/*/rules.mk platform/host/*/rules.mk))
include tests/rules.mk $(sort $(wildcard tests/*/rules.mk))
-include $(BOARD_OBJECTS:.o=.d) $(HOST_OBJECTS:.o=.d)
