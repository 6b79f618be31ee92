# The recorder that writes each sample both filtered and whole.
$(BUILD)/tests/twin-perflet: $(BUILD)/board/tests/record/twin_stacks.o \
		$(filter-out %/record/user_state.o,$(BOARD_OBJECTS)) $(LEAN_LIBC)
	@mkdir -p $(@D)
	$(BOARD_CC) $(BOARD_LDFLAGS) $(LDFLAGS) $^ -o $@

$(BUILD)/tests/workloads/phases.so: tests/workloads/phases.c
	@mkdir -p $(@D)
	$(CC) $(COMMON_FLAGS) -D_GNU_SOURCE $(WORKLOAD_CFLAGS) -fPIC -shared -pthread $< -ldl -o $@

test-programs: $(BUILD)/tests/twin-perflet $(BUILD)/tests/workloads/phases.so
