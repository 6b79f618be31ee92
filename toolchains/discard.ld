/* Sections that nothing on the board reads. */
SECTIONS {
    /DISCARD/ : { *(.comment .eh_frame .ARM.exidx* .ARM.extab* .pdr .mdebug.*) }
} INSERT AFTER .bss;
