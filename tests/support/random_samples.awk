# Lists `count` samples for tests/tools/write_samples: two events, uneven periods, direct and mutual
# recursion, calls back and forth between files, kernel frames, namesakes and cut stacks.
function random(limit) {
    seed = seed * 16807 % 2147483647
    return int(seed / 7) % limit
}

BEGIN {
    threads = split("10 10 camera,10 11 encoder,10 12 encoder,20 20 logger,30 30 camera", thread, ",")
    users = split("app:parse app:walk app:walk app:emit app:init app:init#2 libc.so:memcpy " \
        "libc.so:qsort libz.so:deflate libz.so:init", user, " ")
    kernels = split("kernel:sys_read kernel:copy_page kernel:schedule", kernel, " ")
    for (i = 0; i < count; i++) {
        stack = random(20) ? "app:main+" random(3) : "cut;app:walk"
        for (depth = random(6); depth; depth--)
            stack = stack ";" user[1 + random(users)] "+" random(3)
        for (depth = random(4) ? 0 : 1 + random(3); depth; depth--)
            stack = stack ";" kernel[1 + random(kernels)]
        event = !random(3)
        cpu = random(4)
        who = thread[i < threads ? i + 1 : 1 + random(threads)]
        print event, 5000000 + i * 1000, cpu, who, 1 + random(1000), stack
    }
}
