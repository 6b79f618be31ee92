# What it takes to fit 64 KiB. LLVM's own pipelines, even at -Oz, keep values in registers to save
# recomputing them (GVN, LICM, strength reduction); Thumb-2 has eight cheap ones, so that costs more
# in spills and long encodings than it saves. Objects are left unoptimised for the passes below.

PACK_TEXTS := yes
$(BUILD)/board/%.o $(BUILD)/lean-musl.o: BOARD_CFLAGS += -Xclang -disable-llvm-passes

COMBINE := instcombine<no-verify-fixpoint>
EARLY_PASSES := forceattrs,globaldce,inferattrs,function(lower-expect,sroa,early-cse,simplifycfg)
EARLY_PASSES := $(EARLY_PASSES),ipsccp,globalopt,function(mem2reg,$(COMBINE),simplifycfg),deadargelim
SIMPLIFY := sroa,early-cse<memssa>,jump-threading,correlated-propagation,simplifycfg,$(COMBINE)
SIMPLIFY := $(SIMPLIFY),sccp,bdce,adce,memcpyopt,dse,simplifycfg,$(COMBINE)
INLINING := cgscc(inline,function-attrs,argpromotion,function($(SIMPLIFY)),function-attrs)
LOWERING := $(COMBINE),lower-constant-intrinsics,div-rem-pairs,tailcallelim
SHARING := simplifycfg<switch-range-to-icmp;switch-to-lookup;sink-common-insts;hoist-common-insts>
LATE_PASSES := ipsccp,deadargelim,globalopt,globaldce,function($(LOWERING),$(SHARING)),constmerge,mergefunc

LTO_OPTIONS := -inline-threshold=-10000 -disable-machine-licm -disable-lsr -enable-ipra \
	-enable-machine-outliner -machine-outliner-reruns=1 -phi-node-folding-threshold=0 \
	-two-entry-phi-node-folding-threshold=0 -speculate-one-expensive-inst=false -bonus-inst-threshold=0 \
	-greedy-regclass-priority-trumps-globalness -split-spill-mode=size -disable-constant-hoisting \
	-enable-shrink-wrap=false
BOARD_LDFLAGS += -Xlinker '--lto-newpm-passes=$(EARLY_PASSES),$(INLINING),$(LATE_PASSES)'
