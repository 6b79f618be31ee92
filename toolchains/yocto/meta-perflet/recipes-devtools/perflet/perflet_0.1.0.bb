SUMMARY = "Small profiler for embedded Linux"
DESCRIPTION = "perflet counts and samples on the board, whose kernel needs CONFIG_PERF_EVENTS. \
The native and nativesdk variants hold perflet-host, which reports on its captures."
SECTION = "devel"
LICENSE = "MIT"
LIC_FILES_CHKSUM = "file://LICENSE;md5=de82d3fd38341d7e29cd2ce515741fb5"

FILESEXTRAPATHS:prepend := "${PERFLET_SOURCE_TREE}:"
SRC_URI = " \
    file://LICENSE;subdir=${BP} \
    file://Makefile;subdir=${BP} \
    file://arch;subdir=${BP} \
    file://core;subdir=${BP} \
    file://platform;subdir=${BP} \
    file://tests;subdir=${BP} \
    file://toolchains;subdir=${BP} \
"

B = "${WORKDIR}/build"

EXTRA_OEMAKE = "-C ${S} BUILD=${B} PREFIX=${prefix} BINDIR=${bindir} LIBDIR=${libdir} INCLUDEDIR=${includedir}"

PERFLET_PARTS = "host"
PERFLET_PARTS:class-target = "board library"

do_configure[cleandirs] = "${B}"
do_configure() {
	:
}

do_compile() {
	oe_runmake ${PERFLET_PARTS}
}

do_install() {
	for part in ${PERFLET_PARTS}; do
		oe_runmake DESTDIR=${D} install-$part
	done
}

BBCLASSEXTEND = "native nativesdk"
