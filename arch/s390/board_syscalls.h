/* Made by arch/pack-syscalls.sh. */
/* clang-format off */
static const char syscall_names[] = {
    "execve exit exit_group fork read write open close restart_syscall creat "
    "link unlink chdir time mknod chmod lchown lseek getpid mount umount setuid "
    "getuid stime ptrace alarm pause utime access nice sync kill rename mkdir "
    "rmdir dup pipe times brk setgid getgid signal geteuid getegid acct umount2 "
    "ioctl fcntl setpgid umask chroot ustat dup2 getppid getpgrp setsid sigaction "
    "setreuid setregid sigsuspend sigpending sethostname setrlimit getrlimit "
    "getrusage gettimeofday settimeofday getgroups setgroups symlink readlink "
    "uselib swapon reboot readdir mmap munmap truncate ftruncate fchmod fchown "
    "getpriority setpriority statfs fstatfs ioperm socketcall syslog setitimer "
    "getitimer stat lstat fstat lookup_dcookie vhangup idle wait4 swapoff "
    "sysinfo ipc fsync sigreturn clone setdomainname uname adjtimex mprotect "
    "sigprocmask create_module init_module delete_module get_kernel_syms quotactl "
    "getpgid fchdir bdflush sysfs personality afs_syscall setfsuid setfsgid "
    "_llseek getdents _newselect flock msync readv writev getsid fdatasync "
    "_sysctl mlock munlock mlockall munlockall sched_setparam sched_getparam "
    "sched_setscheduler sched_getscheduler sched_yield sched_get_priority_max "
    "sched_get_priority_min sched_rr_get_interval nanosleep mremap setresuid "
    "getresuid query_module poll nfsservctl setresgid getresgid prctl rt_sigreturn "
    "rt_sigaction rt_sigprocmask rt_sigpending rt_sigtimedwait rt_sigqueueinfo "
    "rt_sigsuspend pread64 pwrite64 chown getcwd capget capset sigaltstack "
    "sendfile getpmsg putpmsg vfork ugetrlimit mmap2 truncate64 ftruncate64 "
    "stat64 lstat64 fstat64 lchown32 getuid32 getgid32 geteuid32 getegid32 "
    "setreuid32 setregid32 getgroups32 setgroups32 fchown32 setresuid32 getresuid32 "
    "setresgid32 getresgid32 chown32 setuid32 setgid32 setfsuid32 setfsgid32 "
    "pivot_root mincore madvise getdents64 fcntl64 readahead sendfile64 setxattr "
    "lsetxattr fsetxattr getxattr lgetxattr fgetxattr listxattr llistxattr "
    "flistxattr removexattr lremovexattr fremovexattr gettid tkill futex sched_setaffinity "
    "sched_getaffinity tgkill io_setup io_destroy io_getevents io_submit io_cancel "
    "epoll_create epoll_ctl epoll_wait set_tid_address fadvise64 timer_create "
    "timer_settime timer_gettime timer_getoverrun timer_delete clock_settime "
    "clock_gettime clock_getres clock_nanosleep fadvise64_64 statfs64 fstatfs64 "
    "remap_file_pages mbind get_mempolicy set_mempolicy mq_open mq_unlink "
    "mq_timedsend mq_timedreceive mq_notify mq_getsetattr kexec_load add_key "
    "request_key keyctl waitid ioprio_set ioprio_get inotify_init inotify_add_watch "
    "inotify_rm_watch migrate_pages openat mkdirat mknodat fchownat futimesat "
    "fstatat64 unlinkat renameat linkat symlinkat readlinkat fchmodat faccessat "
    "pselect6 ppoll unshare set_robust_list get_robust_list splice sync_file_range "
    "tee vmsplice move_pages getcpu epoll_pwait utimes fallocate utimensat "
    "signalfd timerfd eventfd timerfd_create timerfd_settime timerfd_gettime "
    "signalfd4 eventfd2 inotify_init1 pipe2 dup3 epoll_create1 preadv pwritev "
    "rt_tgsigqueueinfo perf_event_open fanotify_init fanotify_mark prlimit64 "
    "name_to_handle_at open_by_handle_at clock_adjtime syncfs setns process_vm_readv "
    "process_vm_writev s390_runtime_instr kcmp finit_module sched_setattr "
    "sched_getattr renameat2 seccomp getrandom memfd_create bpf s390_pci_mmio_write "
    "s390_pci_mmio_read execveat userfaultfd membarrier recvmmsg sendmmsg "
    "socket socketpair bind connect listen accept4 getsockopt setsockopt getsockname "
    "getpeername sendto sendmsg recvfrom recvmsg shutdown mlock2 copy_file_range "
    "preadv2 pwritev2 s390_guarded_storage statx s390_sthyi kexec_file_load "
    "io_pgetevents rseq pkey_mprotect pkey_alloc pkey_free semget semctl shmget "
    "shmctl shmat shmdt msgget msgsnd msgrcv msgctl clock_gettime64 clock_settime64 "
    "clock_adjtime64 clock_getres_time64 clock_nanosleep_time64 timer_gettime64 "
    "timer_settime64 timerfd_gettime64 timerfd_settime64 utimensat_time64 "
    "pselect6_time64 ppoll_time64 io_pgetevents_time64 recvmmsg_time64 mq_timedsend_time64 "
    "mq_timedreceive_time64 semtimedop_time64 rt_sigtimedwait_time64 futex_time64 "
    "sched_rr_get_interval_time64 pidfd_send_signal io_uring_setup io_uring_enter "
    "io_uring_register open_tree move_mount fsopen fsconfig fsmount fspick "
    "pidfd_open clone3 close_range openat2 pidfd_getfd faccessat2 process_madvise "
    "epoll_pwait2 mount_setattr quotactl_fd landlock_create_ruleset landlock_add_rule "
    "landlock_restrict_self memfd_secret process_mrelease futex_waitv set_mempolicy_home_node "
    "cachestat fchmodat2 map_shadow_stack futex_wake futex_wait futex_requeue "
    "statmount listmount lsm_get_self_attr lsm_set_self_attr lsm_list_modules "
    "mseal setxattrat getxattrat listxattrat removexattrat select newfstatat "
    "semtimedop "
};
static const u16 syscall_runs_32[] = {
    32769, 1025, 9219, 1024, 5132, 32770, 9233, 32769, 2074, 32770, 2076,
    32769, 8222, 32769, 8230, 32769, 2094, 32769, 1072, 32770, 8241, 32770,
    12345, 32769, 1093, 32769, 13382, 32769, 10323, 32769, 3165, 32769, 9312,
    32769, 31849, 11400, 32769, 31891, 31922, 13521, 32769, 5342, 1026, 14563,
    32769, 31985, 32016, 32047, 31054, 32774, 22892, 32769, 32130, 20897,
    0,
};
static const u16 syscall_runs_64[] = {
    32769, 1025, 9219, 1024, 1036, 32769, 2062, 32771, 4113, 32771, 2072,
    32769, 2074, 32770, 2076, 32769, 8222, 32769, 1062, 32770, 1065, 32770,
    2092, 32769, 2094, 32769, 1072, 32770, 8241, 32772, 4155, 32769, 3136,
    32771, 1093, 32769, 10310, 32769, 2129, 32769, 2131, 32769, 7254, 32769,
    3165, 32769, 9312, 32769, 14441, 32771, 1146, 1461, 21628, 32771, 3219,
    32770, 10392, 32769, 8355, 1087, 32774, 1040, 1046, 1064, 2090, 2105,
    2115, 1104, 2193, 2198, 1186, 1045, 1063, 2167, 4293, 32769, 1226, 32769,
    18636, 32769, 5342, 1026, 14563, 32770, 28914, 1462, 32015, 32046, 32077,
    32773, 1463, 10604, 32789, 32138, 12713, 0,
};
