# perflet-scripted: the whole board program on the scripted kernel of script.h.

SCRIPTED_CALLS := event_open event_control event_read page_size ring_map ring_unmap wait file_open
SCRIPTED_OBJECTS := $(patsubst %.c,$(BUILD)/board/%.o,$(wildcard tests/kernel/*.c)) \
	$(BUILD)/board/tests/kernel/real.o

$(BUILD)/board/tests/kernel/real.o: arch/board.c arch/board.h core/abi.h
	@mkdir -p $(@D)
	$(BOARD_CC) $(foreach name,$(SCRIPTED_CALLS),-Dboard_$(name)=real_$(name)) -c $< -o $@

$(BUILD)/tests/perflet-scripted: $(SCRIPTED_OBJECTS) $(filter-out %/arch/board.o,$(BOARD_OBJECTS)) \
		$(LEAN_LIBC)
	@mkdir -p $(@D)
	$(BOARD_CC) $(BOARD_LDFLAGS) $(LDFLAGS) $^ -o $@

test-programs: $(BUILD)/tests/perflet-scripted

# tests/boards/cases/narrow_binary.sh runs these on the 64-bit boards.
boot-x86_64: board-i386
boot-aarch64: board-armv7
