# make fuzz [ONLY=NAME] [SECONDS=N]: runs each libFuzzer target under ASan and UBSan, from the seeds
# that NAME.seeds.sh writes. What it finds and its corpus stay under build/fuzz/.

SECONDS ?= 10
FUZZ_NAMES := $(or $(ONLY),$(basename $(notdir $(wildcard tests/fuzz/*.c))))
FUZZ_CFLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

$(BUILD)/tests/fuzz/%: $(BUILD)/host/tests/fuzz/%.o $(BUILD)/host-support.a $(BUILD)/host.a
	@mkdir -p $(@D)
	$(HOST_CC) -fsanitize=fuzzer $^ -lm -o $@

.PHONY: fuzz fuzz-programs
.PRECIOUS: $(BUILD)/host/tests/fuzz/%.o
fuzz-programs: test-programs
	@$(MAKE) -s CC=clang BUILD=build/fuzz HOST_CFLAGS='$(FUZZ_CFLAGS)' $(FUZZ_NAMES:%=build/fuzz/tests/fuzz/%)

fuzz: $(FUZZ_NAMES:%=fuzz-run-%)

fuzz-run-%: fuzz-programs
	@mkdir -p build/fuzz/corpus/$*
	@BUILD=$(abspath $(BUILD)) sh tests/fuzz/$*.seeds.sh $(abspath build/fuzz/corpus/$*) >build/fuzz/$*.log 2>&1 \
		|| { cat build/fuzz/$*.log; exit 1; }
	@build/fuzz/tests/fuzz/$* -seed=1 -max_total_time=$(SECONDS) -timeout=20 -rss_limit_mb=2048 \
		-close_fd_mask=3 -artifact_prefix=build/fuzz/$*- build/fuzz/corpus/$* >build/fuzz/$*.log 2>&1 \
		|| { tail -n 60 build/fuzz/$*.log; exit 1; }
	@echo "fuzz $*: $$(tail -n 1 build/fuzz/$*.log)"
