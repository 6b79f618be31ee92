/* Made by arch/pack-syscalls.sh. */
/* clang-format off */
static const char syscall_names[] = {
    "execve exit exit_group io_setup io_destroy io_submit io_cancel setxattr "
    "lsetxattr fsetxattr getxattr lgetxattr fgetxattr listxattr llistxattr "
    "flistxattr removexattr lremovexattr fremovexattr getcwd lookup_dcookie "
    "eventfd2 epoll_create1 epoll_ctl epoll_pwait dup dup3 fcntl64 inotify_init1 "
    "inotify_add_watch inotify_rm_watch ioctl ioprio_set ioprio_get flock "
    "mknodat mkdirat unlinkat symlinkat linkat umount2 mount pivot_root nfsservctl "
    "statfs64 fstatfs64 truncate64 ftruncate64 fallocate faccessat chdir fchdir "
    "chroot fchmod fchmodat fchownat fchown openat close vhangup pipe2 quotactl "
    "getdents64 llseek read write readv writev pread64 pwrite64 preadv pwritev "
    "sendfile64 signalfd4 vmsplice splice tee readlinkat sync fsync fdatasync "
    "sync_file_range timerfd_create acct capget capset personality waitid "
    "set_tid_address unshare set_robust_list get_robust_list getitimer setitimer "
    "kexec_load init_module delete_module timer_create timer_getoverrun timer_delete "
    "syslog ptrace sched_setparam sched_setscheduler sched_getscheduler sched_getparam "
    "sched_setaffinity sched_getaffinity sched_yield sched_get_priority_max "
    "sched_get_priority_min restart_syscall kill tkill tgkill sigaltstack "
    "rt_sigsuspend rt_sigaction rt_sigprocmask rt_sigpending rt_sigqueueinfo "
    "rt_sigreturn setpriority getpriority reboot setregid setgid setreuid "
    "setuid setresuid getresuid setresgid getresgid setfsuid setfsgid times "
    "setpgid getpgid getsid setsid getgroups setgroups uname sethostname setdomainname "
    "getrusage umask prctl getcpu getpid getppid getuid geteuid getgid getegid "
    "gettid sysinfo mq_open mq_unlink mq_notify mq_getsetattr msgget msgctl "
    "msgrcv msgsnd semget semctl semop shmget shmctl shmat shmdt socket socketpair "
    "bind listen accept connect getsockname getpeername sendto recvfrom setsockopt "
    "getsockopt shutdown sendmsg recvmsg readahead brk munmap mremap add_key "
    "request_key keyctl clone mmap2 fadvise64_64 swapon swapoff mprotect msync "
    "mlock munlock mlockall munlockall mincore madvise remap_file_pages mbind "
    "get_mempolicy set_mempolicy migrate_pages move_pages rt_tgsigqueueinfo "
    "perf_event_open accept4 riscv_hwprobe riscv_flush_icache prlimit64 fanotify_init "
    "fanotify_mark name_to_handle_at open_by_handle_at syncfs setns sendmmsg "
    "process_vm_readv process_vm_writev kcmp finit_module sched_setattr sched_getattr "
    "renameat2 seccomp getrandom memfd_create bpf execveat userfaultfd membarrier "
    "mlock2 copy_file_range preadv2 pwritev2 pkey_mprotect pkey_alloc pkey_free "
    "statx rseq kexec_file_load clock_gettime64 clock_settime64 clock_adjtime64 "
    "clock_getres_time64 clock_nanosleep_time64 timer_gettime64 timer_settime64 "
    "timerfd_gettime64 timerfd_settime64 utimensat_time64 pselect6_time64 "
    "ppoll_time64 io_pgetevents_time64 recvmmsg_time64 mq_timedsend_time64 "
    "mq_timedreceive_time64 semtimedop_time64 rt_sigtimedwait_time64 futex_time64 "
    "sched_rr_get_interval_time64 pidfd_send_signal io_uring_setup io_uring_enter "
    "io_uring_register open_tree move_mount fsopen fsconfig fsmount fspick "
    "pidfd_open clone3 close_range openat2 pidfd_getfd faccessat2 process_madvise "
    "epoll_pwait2 mount_setattr quotactl_fd landlock_create_ruleset landlock_add_rule "
    "landlock_restrict_self memfd_secret process_mrelease futex_waitv set_mempolicy_home_node "
    "cachestat fchmodat2 map_shadow_stack futex_wake futex_wait futex_requeue "
    "statmount listmount lsm_get_self_attr lsm_set_self_attr lsm_list_modules "
    "mseal setxattrat getxattrat listxattrat removexattrat io_getevents fcntl "
    "statfs fstatfs truncate ftruncate lseek sendfile pselect6 ppoll newfstatat "
    "fstat timerfd_settime timerfd_gettime utimensat futex nanosleep timer_gettime "
    "timer_settime clock_settime clock_gettime clock_getres clock_nanosleep "
    "sched_rr_get_interval rt_sigtimedwait getrlimit setrlimit gettimeofday "
    "settimeofday adjtimex mq_timedsend mq_timedreceive semtimedop mmap fadvise64 "
    "recvmmsg wait4 clock_adjtime io_pgetevents "
};
static const u16 syscall_runs_32[] = {
    4099, 32769, 31751, 2086, 32769, 31784, 2119, 32770, 5193, 32770, 5198,
    32771, 4179, 2049, 3159, 32769, 2138, 32769, 6236, 32769, 1122, 32769,
    1123, 32772, 11364, 32769, 9327, 32769, 25720, 32770, 4241, 32771, 10389,
    32770, 8351, 32769, 28839, 1024, 21699, 32783, 2264, 32769, 5338, 32769,
    25823, 32769, 2296, 32876, 12538, 32769, 32006, 20773, 0,
};
static const u16 syscall_runs_64[] = {
    4099, 1337, 20487, 1338, 12316, 32769, 4136, 4411, 15408, 1343, 8256,
    3392, 5193, 2371, 5198, 3397, 4179, 2049, 3159, 1352, 2138, 1353, 6236,
    1354, 1122, 1355, 1123, 4428, 11364, 1360, 9327, 1361, 25720, 2386, 4241,
    3412, 10389, 2391, 8351, 1369, 28839, 1024, 2394, 19653, 1372, 32782,
    2264, 1373, 5338, 1374, 25823, 1375, 2296, 32897, 32014, 12589, 0,
};
