/* With the functions that end in a literal pool first, none needs padding. */
OVERWRITE_SECTIONS {
    .text : { *(SORT_BY_ALIGNMENT(.text*)) }
}
