# make captures: records this format version's captures afresh. Only until that version is released.
# make captures-expected: rewrites only the expected output, after a change of layout; read the diff.

# 64 and 32 bits, little-endian; 64 bits, big-endian.
CAPTURE_BOARDS := aarch64 armv7 s390x

.PHONY: captures captures-expected $(CAPTURE_BOARDS:%=captures-on-%)

$(CAPTURE_BOARDS:%=captures-on-%): captures-on-%: board-% host
	tests/captures/record.sh $* $(BUILDS)/$*/perflet $(BUILD)/perflet-host

captures: $(CAPTURE_BOARDS:%=captures-on-%)
	@$(MAKE) -s captures-expected

captures-expected: host
	for folder in tests/captures/v*/*; do \
		HOST="$(abspath $(BUILD))/perflet-host" tests/captures/describe.sh $$folder >$$folder/expected || exit; \
	done
