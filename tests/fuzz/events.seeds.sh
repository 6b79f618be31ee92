#!/bin/sh
set -eu
number=0
for seed in 'cycles:ukhppD,r1a8' '{cs,L1-dcache-load-misses:k}:u,sched:*' \
    'cpu/event=0x3c,name=x/u' 'config1:0-7,32-35' '2.3283064365386962890625e-10'; do
    number=$((number + 1))
    printf %s "$seed" >"$1/$number"
done
