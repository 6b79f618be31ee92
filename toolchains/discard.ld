/* Sections that nothing on the board reads, and thread-local data, for which lean-musl.c has no room. */
SECTIONS {
    /DISCARD/ : { *(.comment .eh_frame .ARM.exidx* .ARM.extab* .pdr .mdebug.* .tdata* .tbss*) }
} INSERT AFTER .bss;
