# The page is compiled into perflet-host. Each script comes after those that it imports.
PAGE := platform/host/page
PAGE_SCRIPTS := $(patsubst %,$(PAGE)/%.js,data dom format tree capture measure boxes state \
	flame lanes timeline table charts heading main)

$(BUILD)/generated/page.inc: $(PAGE)/embed.sh $(PAGE)/page.html $(PAGE)/page.css $(PAGE_SCRIPTS)
	@mkdir -p $(@D)
	sh $^ >$@

$(BUILD)/host/platform/host/output/page.o: $(BUILD)/generated/page.inc
