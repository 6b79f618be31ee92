# Goals that cover every target, or those in TARGETS=. Each target's folder lies beside $(BUILD).

BUILDS := $(patsubst %/,%,$(dir $(BUILD)))
for_target = --no-print-directory TARGET=$* BUILD=$(BUILDS)/$*

.PHONY: sizes test-targets test-emulated $(TARGETS:%=board-%) $(TARGETS:%=test-target-%)

$(TARGETS:%=board-%): board-%:
	@$(MAKE) -s $(for_target) board

sizes: $(TARGETS:%=board-%)
	@toolchains/sizes.sh $(BUILDS) $(TARGETS)

$(TARGETS:%=test-target-%): test-target-%: board-%
	@$(MAKE) -s -Otarget $(for_target) test-emulated

test-targets: $(TARGETS:%=test-target-%)

# The unit tests of one TARGET, under qemu-user.
.SECONDEXPANSION:
test-emulated: board $$(BOARD_UNIT_TESTS)
	@echo "$(TARGET):" && . toolchains/targets/$(TARGET) && \
		RUNNER=$$qemu $(RUN_TESTS) $(call chosen,$(BOARD_UNIT_TESTS))
