################################################################################
#
# perflet
#
################################################################################

PERFLET_VERSION = 0.1.0
PERFLET_SITE = $(BR2_EXTERNAL_PERFLET_PATH)/../..
PERFLET_SITE_METHOD = local
PERFLET_LICENSE = MIT
PERFLET_LICENSE_FILES = LICENSE
PERFLET_INSTALL_STAGING = YES

# Only the sources: the tree may also hold builds, and Buildroot itself.
PERFLET_SOURCE_PARTS = LICENSE Makefile arch core platform tests toolchains
PERFLET_OVERRIDE_SRCDIR_RSYNC_EXCLUSIONS = \
	$(addprefix --include=/,$(PERFLET_SOURCE_PARTS)) --exclude='/*'
HOST_PERFLET_OVERRIDE_SRCDIR_RSYNC_EXCLUSIONS = \
	$(PERFLET_OVERRIDE_SRCDIR_RSYNC_EXCLUSIONS)

PERFLET_MAKE = $(TARGET_CONFIGURE_OPTS) $(MAKE) -C $(@D) PREFIX=/usr
HOST_PERFLET_MAKE = $(HOST_CONFIGURE_OPTS) $(MAKE) -C $(@D) PREFIX=$(HOST_DIR)

define PERFLET_LINUX_CONFIG_FIXUPS
	$(call KCONFIG_ENABLE_OPT,CONFIG_PERF_EVENTS)
endef

define PERFLET_BUILD_CMDS
	$(PERFLET_MAKE) board library
endef

define PERFLET_INSTALL_STAGING_CMDS
	$(PERFLET_MAKE) DESTDIR=$(STAGING_DIR) install-library
endef

define PERFLET_INSTALL_TARGET_CMDS
	$(PERFLET_MAKE) DESTDIR=$(TARGET_DIR) install-board
endef

define HOST_PERFLET_BUILD_CMDS
	$(HOST_PERFLET_MAKE) host
endef

define HOST_PERFLET_INSTALL_CMDS
	$(HOST_PERFLET_MAKE) install-host
endef

$(eval $(generic-package))
$(eval $(host-generic-package))
