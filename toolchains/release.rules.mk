# make install, or its parts: install-board, install-host, install-library and install-manuals.
# make dist: the source archive, a binary for each of TARGETS, and their checksums.

BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions
CC_FOR_BUILD ?= cc
VERSION := $(shell sed -n 's/.*define PERFLET_VERSION "\(.*\)"/\1/p' core/types.h)
# The programs whose man page and completion are installed.
MANUALS ?= perflet $(if $(filter native,$(TARGET)),perflet-host)

.PHONY: install install-board install-host install-manuals manuals dist dist-source

install: install-board install-manuals $(if $(filter native,$(TARGET)),install-host install-library)

install-board: $(BUILD)/perflet
install-host: $(BUILD)/perflet-host
install-board install-host:
	mkdir -p "$(DESTDIR)$(BINDIR)"
	install -m 755 $< "$(DESTDIR)$(BINDIR)"

# The manuals come from --help. What another compiler builds may not run here, so for them the
# programs are then built once more.
ifeq ($(CC),$(CC_FOR_BUILD))
RUNNABLE := $(BUILD)
# So that `sudo make install` leaves nothing of root's in $(BUILD).
all: manuals
else
RUNNABLE := $(BUILD)/for-build
$(RUNNABLE)/perflet $(RUNNABLE)/perflet-host: always
	@$(MAKE) -s TARGET=native BUILD=$(RUNNABLE) CC='$(CC_FOR_BUILD)' AR=ar CROSS_COMPILE= CPPFLAGS= \
		CFLAGS= LDFLAGS= BOARD_CFLAGS= BOARD_LDFLAGS= HOST_CFLAGS= $@
endif

$(MANUALS:%=$(BUILD)/%.help): $(BUILD)/%.help: $(RUNNABLE)/% toolchains/manual/help.sh
	sh toolchains/manual/help.sh $< >$@

$(MANUALS:%=$(BUILD)/%.1): $(BUILD)/%.1: $(BUILD)/%.help toolchains/manual/%.1.in toolchains/manual/man.awk
	awk -v version=$(VERSION) -f toolchains/manual/man.awk $< toolchains/manual/$*.1.in >$@

$(MANUALS:%=$(BUILD)/%.bash): $(BUILD)/%.bash: $(BUILD)/%.help toolchains/manual/completion.bash \
		toolchains/manual/completion.awk
	awk -v program=$* -f toolchains/manual/completion.awk $< toolchains/manual/completion.bash >$@

manuals: $(MANUALS:%=$(BUILD)/%.1) $(MANUALS:%=$(BUILD)/%.bash)

install-manuals: manuals
	mkdir -p "$(DESTDIR)$(MANDIR)/man1" "$(DESTDIR)$(COMPLETIONDIR)"
	install -m 644 $(MANUALS:%=$(BUILD)/%.1) "$(DESTDIR)$(MANDIR)/man1"
	for name in $(MANUALS); do \
		install -m 644 $(BUILD)/$$name.bash "$(DESTDIR)$(COMPLETIONDIR)/$$name" || exit; \
	done

DIST = $(BUILDS)/dist
RELEASE := perflet-$(VERSION)
SOURCE_DATE_EPOCH ?= $(shell git log -1 --format=%ct)

# The files that git tracks, as they are now, with nothing of who packed them or when.
dist-source:
	@test -e .git || { echo "the archive is made from a git checkout; this is not one" >&2; exit 1; }
	rm -rf $(DIST) && mkdir -p $(DIST)
	git ls-files -z >$(BUILDS)/dist-files
	tar -cf $(DIST)/$(RELEASE).tar --format=ustar --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX \
		--mtime=@$(SOURCE_DATE_EPOCH) --transform='s|^|$(RELEASE)/|S' --null -T $(BUILDS)/dist-files
	gzip -9n $(DIST)/$(RELEASE).tar

dist: dist-source $(TARGETS:%=board-%)
	for target in $(TARGETS); do cp $(BUILDS)/$$target/perflet $(DIST)/$(RELEASE)-$$target || exit; done
	cd $(DIST) && sha256sum $(RELEASE).tar.gz $(TARGETS:%=$(RELEASE)-%) >SHA256SUMS
