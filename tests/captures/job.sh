# shellcheck shell=sh
# Runs on an emulated board, and leaves a small capture of each kind.
set -e
perflet record -o flat.perflet -F 199 shares 300
perflet record -o frame_pointers.perflet -F 199 --call-graph fp shares 300
perflet record -o stack_copies.perflet -F 199 -e cpu-clock:u --call-graph dwarf shares 300
perflet record -o kernel_symbols.perflet -F 199 -e cpu-clock -a --call-graph fp \
    dd if=/dev/zero of=/dev/ram0 bs=4096 count=1000 oflag=direct
perflet record -o off_cpu.perflet -F 49 --off-cpu waits
perflet record -o tracepoints.perflet -e sched:sched_process_exec,sched:sched_process_fork sh -c 'calls 1; :'
perflet stat record -o counts.perflet -a --per-core -I 100 -e cpu-clock,cs,page-faults shares 250
perflet syscalls record -o syscalls.perflet calls 100
perflet record --armor -o /dev/console -F 199 -e cpu-clock shares 300
mkdir pieces
perflet record -o pieces/p -F 19 -e cpu-clock --switch-output=1s shares 2500
[ "$(uname -m)" != aarch64 ] || perflet record -o demo -g -e cpu-clock:u shares 1000
