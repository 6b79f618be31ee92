/* What ARM's 32-bit binaries share with 64-bit ones. */

/* x29, lr, sp and pc, with r7, r11 and r12 of 32-bit tasks. */
static inline struct board_registers aarch64_registers(void)
{
    return (struct board_registers){
        .mask = 0x1e0001880, .leaf_mask = 0x140000000, .stack_pointer = 31, .program_counter = 32};
}

/* Those that ARMv7 and ARMv8 have in common. Recent kernels list these and more in sysfs. */
#define CPU_EVENT_NAMES                                                                            \
    "sw_incr l1i_cache_refill l1i_tlb_refill l1d_cache_refill l1d_cache l1d_tlb_refill "           \
    "ld_retired st_retired inst_retired exc_taken exc_return cid_write_retired pc_write_retired "  \
    "br_immed_retired br_return_retired unaligned_ldst_retired br_mis_pred cpu_cycles br_pred "    \
    "mem_access l1i_cache l1d_cache_wb l2d_cache l2d_cache_refill l2d_cache_wb bus_access "        \
    "memory_error inst_spec ttbr_write_retired bus_cycles"
