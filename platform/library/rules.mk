# libperflet.a: the board's event code behind perflet.h, fit for a program or a shared object.

LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
NM ?= $(CROSS_COMPILE)nm
OBJCOPY ?= $(shell $(CC) $(CFLAGS) -print-prog-name=objcopy)

LIBRARY_SOURCES := $(filter-out %/example.c,$(wildcard platform/library/*.c)) \
	$(call sources,core/event core/stream platform/target/events) $(wildcard arch/board*.c) \
	$(addprefix core/,cpumap.c ratio.c stat/count.c text.c threadmap.c topology.c) \
	$(addprefix platform/target/,clock.c cpus.c description.c emit.c files.c stat/counter.c)
LIBRARY_OBJECTS := $(LIBRARY_SOURCES:%.c=$(BUILD)/library/%.o)

.PHONY: library install-library
all: $(if $(filter native,$(TARGET)),library)
library: $(BUILD)/libperflet.a

$(BUILD)/library/%.o: %.c $(BUILD)/settings
	@mkdir -p $(@D)
	$(BOARD_CC) -fPIC -fno-lto -fvisibility=hidden -MMD -MP -c $< -o $@

# Internal names get a prefix; making them local would break MIPS's relocations. Names with a dot or
# two underscores are the compiler's.
$(BUILD)/libperflet.a: $(LIBRARY_OBJECTS)
	rm -f $@ && $(AR) qcs $@ $^
	$(NM) -gP --defined-only $@ >$@.symbols
	awk 'NF > 1 && $$1 !~ /^perflet_|^__|[.]/ { print $$1, "perflet_internal_" $$1 }' $@.symbols >$@.names
	$(OBJCOPY) --redefine-syms=$@.names $@

install-library: $(BUILD)/libperflet.a
	mkdir -p "$(DESTDIR)$(LIBDIR)/pkgconfig" "$(DESTDIR)$(INCLUDEDIR)"
	install -m 644 $< "$(DESTDIR)$(LIBDIR)/libperflet.a"
	install -m 644 platform/library/perflet.h "$(DESTDIR)$(INCLUDEDIR)/perflet.h"
	printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(patsubst $(PREFIX)/%,$${prefix}/%,$(LIBDIR))' \
		'includedir=$(patsubst $(PREFIX)/%,$${prefix}/%,$(INCLUDEDIR))' '' 'Name: perflet' \
		'Description: Count perf events around your own code' 'Version: $(VERSION)' \
		'Cflags: -I$${includedir}' 'Libs: -L$${libdir} -lperflet' >"$(DESTDIR)$(LIBDIR)/pkgconfig/perflet.pc"
	chmod 644 "$(DESTDIR)$(LIBDIR)/pkgconfig/perflet.pc"

-include $(LIBRARY_OBJECTS:.o=.d)
