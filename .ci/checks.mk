# The static checks, read after the Makefile. A goal such as tidy/host/FILE checks one file with the
# flags of one side; a file that both programs use is checked as part of each.

FILES := $(sort $(shell find .ci arch core platform tests toolchains -type f -not -path '*/node_modules/*'))

FILES_host := $(HOST_SOURCES) $(HOST_SUPPORT) $(call sources,tests/unit/host tests/tools tests/fuzz)
FILES_board := $(BOARD_SOURCES) $(BOARD_SUPPORT) $(filter platform/library/%,$(LIBRARY_SOURCES)) \
	$(call sources,tests/unit/core tests/unit/board tests/kernel tests/record)
# It replaces parts of musl, with musl's internal headers, whose macros convert freely.
FILES_musl := toolchains/lean-musl.c
# Programs that stand alone: workloads and users of the library.
FILES_alone := $(filter-out $(FILES_host) $(FILES_board) $(FILES_musl),$(filter %.c,$(FILES)))

FLAGS_host := $(HOST_FLAGS) -I$(BUILD)/generated
FLAGS_board := $(BOARD_FLAGS)
# tests/unwind/snapshot.c is given SP_AT by the test that builds it.
FLAGS_alone := $(COMMON_FLAGS) -D_GNU_SOURCE -Iplatform/library -DSP_AT=0
ZIG_LIBC = $(shell TOOLCHAINS=toolchains && . toolchains/lib.sh && zig_library_folder)/libc
FLAGS_musl = $(COMMON_FLAGS) -Wno-conversion -Wno-unused-parameter -ffreestanding -nostdlibinc \
	$(addprefix -isystem $(ZIG_LIBC)/,$(addprefix musl/,arch/x86_64 arch/generic src/include src/internal include) \
	include/x86_64-linux-musl include/generic-musl)

goals = $(foreach side,$2,$(FILES_$(side):%=$1/$(side)/%))
flags = $(FLAGS_$(word 2,$(subst /, ,$@)))
source = $(patsubst $(word 2,$(subst /, ,$@))/%,%,$*)

.PHONY: every-board types tidy format shell
every-board: $(TARGETS:%=board-%)
types: $(foreach compiler,gcc clang arm,$(call goals,$(compiler),host board alone)) \
	$(call goals,clang,musl) $(TARGETS:%=shim/%)
tidy: $(call goals,tidy,host board alone musl)

# The host's generated headers come with its build.
gcc/%: | host
	gcc $(flags) -Werror -O2 -S -o /dev/null $(source)
clang/%: | host
	clang $(flags) -Werror -fsyntax-only $(source)
arm/%: | host
	arm-linux-gnueabihf-gcc $(flags:-Iarch/%=-Iarch/arm) -Werror -fsyntax-only $(source)
shim/%:
	toolchains/cc $* $(BOARD_FLAGS:-Iarch/%=-Iarch/$(call arch_of,$*)) -Werror -fsyntax-only arch/board*.c
tidy/%: | host
	findings=$$(clang-tidy --quiet $(source) -- $(flags) 2>&1) || { printf '%s\n' "$$findings"; exit 1; }

format:
	clang-format --dry-run --Werror $(filter %.c %.h %.cc,$(FILES))

shell:
	shellcheck -x $(shell grep -IlE '^#(!/bin/(sh|bash|busybox)| shellcheck shell=)' $(FILES))
