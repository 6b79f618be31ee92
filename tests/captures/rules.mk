# make captures: records v1/ afresh on emulated boards. Only for a format that has not been released.
# make captures-expected: rewrites only the expected output, after a change of layout; read the diff.

CAPTURE_BOARDS := aarch64 armv7 mipsel s390x

.PHONY: captures captures-expected $(CAPTURE_BOARDS:%=captures-on-%)

$(CAPTURE_BOARDS:%=captures-on-%): captures-on-%: board-% host
	tests/captures/record.sh $* $(BUILDS)/$*/perflet $(abspath $(BUILD))/perflet-host

captures: $(CAPTURE_BOARDS:%=captures-on-%)
	@$(MAKE) -s captures-expected

captures-expected: host
	for capture in tests/captures/v1/*.perflet tests/captures/v1/*.log; do \
		HOST=$(BUILD)/perflet-host tests/captures/describe.sh $$capture >$${capture%.*}.expected || exit; \
	done
