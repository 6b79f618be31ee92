# make bench [ONLY=part] [PERFS='perf /path/to/newer/perf']: see README.md here.

.PHONY: bench
bench: test-programs
	@$(MAKE) -s TARGET=x86_64 BUILD=build/x86_64
	@BUILD=$(abspath $(BUILD)) PERFLET=$(abspath build/x86_64/perflet) sh tests/bench/run.sh $(ONLY)
