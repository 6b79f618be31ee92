# Every tests/unit/SIDE/NAME.c is a program; every tests/cli/NAME.sh and tests/peers/NAME.sh a script.
# core/ and board/ tests are built like the board program, host/ tests like the host's.

unit_tests = $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard $(1:%=tests/unit/%/*.c))))
BOARD_UNIT_TESTS := $(call unit_tests,core board)
HOST_UNIT_TESTS := $(call unit_tests,host)
# Programs that scripts run: tools write or inspect captures, workloads have known answers.
TEST_TOOLS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/tools/*.c))
WORKLOADS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/workloads/*.c))
# Code shared by tests, linked on demand.
HOST_SUPPORT := $(wildcard tests/support/*.c)
BOARD_SUPPORT := $(filter-out tests/support/host_%,$(HOST_SUPPORT))
WORKLOAD_CFLAGS ?= -O1 -g -fno-omit-frame-pointer -fno-optimize-sibling-calls

$(BUILD)/board-support.a: $(BOARD_SUPPORT:%.c=$(BUILD)/board/%.o)
$(BUILD)/host-support.a: $(HOST_SUPPORT:%.c=$(BUILD)/host/%.o)

$(BOARD_UNIT_TESTS): $(BUILD)/%: $(BUILD)/board/%.o $(BUILD)/board-support.a $(BUILD)/board.a $(LEAN_LIBC)
	@mkdir -p $(@D)
	$(BOARD_CC) $(BOARD_LDFLAGS) $(LDFLAGS) $^ -o $@

$(HOST_UNIT_TESTS) $(TEST_TOOLS): $(BUILD)/%: $(BUILD)/host/%.o $(BUILD)/host-support.a $(BUILD)/host.a
	@mkdir -p $(@D)
	$(HOST_CC) $(LDFLAGS) $^ -lm -o $@

$(WORKLOADS): $(BUILD)/%: %.c
	@mkdir -p $(@D)
	$(CC) $(COMMON_FLAGS) -D_GNU_SOURCE $(WORKLOAD_CFLAGS) -pthread $< -ldl -o $@

.PHONY: test test-programs test-peers
test-programs: all $(BOARD_UNIT_TESTS) $(HOST_UNIT_TESTS) $(TEST_TOOLS) $(WORKLOADS)

RUN_TESTS = BUILD="$(abspath $(BUILD))" sh tests/run.sh

# ONLY=word runs the tests whose path holds that word.
chosen = $(foreach test,$1,$(if $(findstring $(or $(ONLY),/),$(test)),$(test)))

test: test-programs
	@$(RUN_TESTS) $(call chosen,$(BOARD_UNIT_TESTS) $(HOST_UNIT_TESTS) $(sort $(wildcard tests/cli/*.sh)))

test-peers: test-programs
	@$(RUN_TESTS) $(call chosen,$(sort $(wildcard tests/peers/*.sh)))

-include $(wildcard $(BUILD)/*/tests/*/*.d $(BUILD)/*/tests/unit/*/*.d)
