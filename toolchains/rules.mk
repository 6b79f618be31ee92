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

# What the project's own toolchain adds to a board build.
ifdef LEAN_LIBC
$(LEAN_LIBC): toolchains/lean-musl.c toolchains/texts.h
	@mkdir -p $(@D)
	$(CC) --in-musl -std=c99 -w -I. $(BOARD_CFLAGS) $(CFLAGS) -c $< -o $@

$(BUILD)/finish: toolchains/finish.c toolchains/pack-texts.c $(wildcard toolchains/*.h)
	@mkdir -p $(@D)
	$(CC_FOR_BUILD) -std=c99 $(WARNINGS) -O2 -I. $(filter %.c,$^) -o $@

$(BUILD)/perflet: $(LEAN_LIBC) | $(BUILD)/finish
$(BUILD)/perflet: BOARD_LDFLAGS += $(if $(filter $(PACKED_TARGETS),$(TARGET)),-T toolchains/texts.ld)
endif

# The unit tests of one TARGET, under qemu-user.
.SECONDEXPANSION:
test-emulated: board $$(BOARD_UNIT_TESTS)
	@echo "$(TARGET):" && . toolchains/targets/$(TARGET) && \
		RUNNER=$$qemu $(RUN_TESTS) $(call chosen,$(BOARD_UNIT_TESTS))
