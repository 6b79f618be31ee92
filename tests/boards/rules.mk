# make test-boards [BOARD=name] [CASE=word]; with -j, boards run side by side.

BOARD ?= $(sort $(notdir $(wildcard tests/boards/machines/*)))
BOARD_CASES = $(sort $(wildcard tests/boards/cases/*$(CASE)*.sh))
BOARD_RUNS = $(abspath $(BUILD))/tests/boards

.PHONY: test-boards $(BOARD:%=boot-%)

$(BOARD:%=boot-%): boot-%: board-%
	@tests/boards/run.sh $* $(abspath $(BUILDS))/$*/perflet $(BOARD_RUNS)/$* $(BOARD_CASES)

test-boards: host $(TEST_TOOLS) $(BOARD:%=boot-%)
	@$(RUN_TESTS) $$(find $(BOARD:%=$(BOARD_RUNS)/%) -maxdepth 1 -name '*.sh' | sort)
