.PHONY: demo
demo:
	@echo "Building in $(BUILD)..."
	@$(MAKE) -s board host $(BUILD)/tests/workloads/shares
	@sh tests/demo/run.sh $(BUILD)
