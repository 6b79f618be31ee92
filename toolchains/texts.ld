/* Gathers the read-only data, nearly all of which is text, at the end of the file and after room for
 * its packed form. Prose and tables are apart because they pack best with different codes. */
SECTIONS {
    .packed : { packed_texts = .; BYTE(0); . += 12K; }
    .prose : {
        unpacked_texts = .;
        KEEP(*(.data.texts))
        *(.rodata.str1* .rodata..L.str* .rodata.*_names .rodata.explanations .rodata.cache_suffixes)
        . = ALIGN(16);
    }
    .tables : { KEEP(*(.data.tables)) *(.rodata .rodata.* .data.rel.ro*) }
} INSERT BEFORE .bss;
