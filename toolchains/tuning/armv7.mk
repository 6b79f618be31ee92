# What it takes to fit 64 KiB. LLVM's own pipelines, even at -Oz, keep values in registers to save
# recomputing them (GVN, LICM, strength reduction); Thumb-2 has eight cheap ones, so that costs more
# in spills and long encodings than it saves. Objects are left unoptimised for the passes below.

$(addprefix $(BUILD)/board/,arch/%.o core/%.o platform/%.o) $(LEAN_LIBC): \
	BOARD_CFLAGS += -Xclang -disable-llvm-passes

COMBINE := instcombine<no-verify-fixpoint>
EARLY_PASSES := forceattrs,globaldce,inferattrs,function(lower-expect,sroa,early-cse,simplifycfg)
EARLY_PASSES := $(EARLY_PASSES),ipsccp,globalopt,function(mem2reg,$(COMBINE),simplifycfg),deadargelim
SIMPLIFY := sroa,early-cse<memssa>,jump-threading,correlated-propagation,simplifycfg,$(COMBINE)
SIMPLIFY := $(SIMPLIFY),sccp,bdce,adce,memcpyopt,dse,simplifycfg,$(COMBINE)
INLINING := cgscc(inline,function-attrs,argpromotion,function($(SIMPLIFY)),function-attrs)
LOWERING := $(COMBINE),lower-constant-intrinsics,div-rem-pairs,reassociate,aggressive-instcombine
LOWERING := $(LOWERING),early-cse,tailcallelim
SHARING := simplifycfg<switch-range-to-icmp;switch-to-lookup;sink-common-insts;hoist-common-insts>
LATE_PASSES := ipsccp,deadargelim,globalopt,globaldce,function($(LOWERING),$(SHARING)),constmerge,mergefunc

# Where the inliner's estimate proved wrong, by linking both ways. A name that has gone is ignored.
# shadow_of is here for speed.
OUT_OF_LINE := armor_next_line cgroup_open code_body code_chain code_head code_name \
	code_new_template code_user_state coder_start count_intervals count_scaled describe \
	find_fields follow_timer identity_of_file mappings_copy print_row read_chain ring_attach \
	settle started_print stat_event_describe syscall_ended syscall_name take_block
ALWAYS_INLINE := __clock_getres_time64 __clock_gettime __fstatfs __lstat_time64 \
	__ppoll_time64 __stat_time64 __strchrnul __syscall6 __syscall_cp __wait4_time64 access \
	add_listed before_part bind board_address board_barrier board_event_control board_wait \
	bytes_at check_sync clone counters_enable dictionary_reset emit_numbers end_piece \
	ends_spelling execv explain_has_sys fdatasync field fold_sign getenv getrlimit grid_end \
	guess_for hash_address is_arm_core is_denial is_generic marks_section memchr next_line pipe2 \
	pread prepare print_help put put_seconds replace sched_getcpu set_weight setrlimit shadow_of \
	sigaddset sigprocmask socket strrchr suggest tasks_rename total_of tracepoint_format waitpid

# The outliner must run once only (a rerun makes calls that lose lr), and without -enable-ipra, which
# does not see the registers that it takes.
LTO_OPTIONS := -inline-threshold=-10000 -disable-machine-licm -disable-lsr \
	-enable-machine-outliner -phi-node-folding-threshold=0 \
	-two-entry-phi-node-folding-threshold=0 -speculate-one-expensive-inst=false -bonus-inst-threshold=0 \
	-greedy-regclass-priority-trumps-globalness -split-spill-mode=size -disable-constant-hoisting \
	-enable-shrink-wrap=false -disable-post-ra -apply-ext-tsp-for-size \
	$(OUT_OF_LINE:%=-force-attribute=%:noinline) \
	$(ALWAYS_INLINE:%=-force-attribute=%:alwaysinline)
BOARD_LDFLAGS += -T toolchains/tuning/armv7.ld \
	-Xlinker '--lto-newpm-passes=$(EARLY_PASSES),$(INLINING),$(LATE_PASSES)'
