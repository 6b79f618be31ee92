# SPDX-License-Identifier: MIT

include $(TOPDIR)/rules.mk

PKG_NAME:=perflet
PKG_VERSION:=0.1.0
PKG_RELEASE:=1

PKG_LICENSE:=MIT
PKG_LICENSE_FILES:=LICENSE

# The package lies inside the tree that it builds, so add its feed with src-link.
PERFLET_SOURCES:=$(addprefix $(realpath $(CURDIR)/../../..)/,LICENSE Makefile arch core platform tests toolchains)
PKG_FILE_DEPENDS:=$(PERFLET_SOURCES)

PKG_BUILD_PARALLEL:=1
HOST_BUILD_PARALLEL:=1
PKG_INSTALL:=1

include $(INCLUDE_DIR)/package.mk
include $(INCLUDE_DIR)/host-build.mk

define Package/perflet
  SECTION:=devel
  CATEGORY:=Development
  TITLE:=Small profiler that uses perf events
  DEPENDS:=+@KERNEL_PERF_EVENTS
endef

define Package/perflet/description
  Counts and samples programs and the kernel into a compact capture,
  which perflet-host reads on a PC.
endef

MAKE_FLAGS += PREFIX=/usr

define Build/Prepare
	$(CP) $(PERFLET_SOURCES) $(PKG_BUILD_DIR)/
endef

define Build/Compile
	$(call Build/Compile/Default,board library)
endef

define Build/Install
	$(call Build/Install/Default,install-board install-library)
endef

define Build/InstallDev
	$(INSTALL_DIR) $(1)/usr
	$(CP) $(PKG_INSTALL_DIR)/usr/include $(PKG_INSTALL_DIR)/usr/lib $(1)/usr/
endef

define Package/perflet/install
	$(INSTALL_DIR) $(1)/usr/bin
	$(INSTALL_BIN) $(PKG_INSTALL_DIR)/usr/bin/perflet $(1)/usr/bin/
endef

HOST_MAKE_FLAGS += CC="$(HOSTCC)" PREFIX=$(HOST_BUILD_PREFIX)

define Host/Prepare
	$(CP) $(PERFLET_SOURCES) $(HOST_BUILD_DIR)/
endef

define Host/Compile
	$(call Host/Compile/Default,host)
endef

define Host/Install
	$(call Host/Compile/Default,install-host)
endef

$(eval $(call BuildPackage,perflet))
$(eval $(call HostBuild))
