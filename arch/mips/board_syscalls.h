/* Made by arch/pack-syscalls.sh. */
/* clang-format off */
static const char syscall_names[] = {
    "execve exit exit_group syscall fork read write open close waitpid creat "
    "link unlink chdir time mknod chmod lchown break lseek getpid mount umount "
    "setuid getuid stime ptrace alarm pause utime stty gtty access nice ftime "
    "sync kill rename mkdir rmdir dup pipe times prof brk setgid getgid signal "
    "geteuid getegid acct umount2 lock ioctl fcntl mpx setpgid ulimit umask "
    "chroot ustat dup2 getppid getpgrp setsid sigaction sgetmask ssetmask "
    "setreuid setregid sigsuspend sigpending sethostname setrlimit getrlimit "
    "getrusage gettimeofday settimeofday getgroups setgroups symlink readlink "
    "uselib swapon reboot readdir mmap munmap truncate ftruncate fchmod fchown "
    "getpriority setpriority profil statfs fstatfs ioperm socketcall syslog "
    "setitimer getitimer stat lstat fstat iopl vhangup idle vm86 wait4 swapoff "
    "sysinfo ipc fsync sigreturn clone setdomainname uname modify_ldt adjtimex "
    "mprotect sigprocmask create_module init_module delete_module get_kernel_syms "
    "quotactl getpgid fchdir bdflush sysfs personality afs_syscall setfsuid "
    "setfsgid _llseek getdents _newselect flock msync readv writev cacheflush "
    "cachectl sysmips getsid fdatasync _sysctl mlock munlock mlockall munlockall "
    "sched_setparam sched_getparam sched_setscheduler sched_getscheduler sched_yield "
    "sched_get_priority_max sched_get_priority_min sched_rr_get_interval nanosleep "
    "mremap accept bind connect getpeername getsockname getsockopt listen "
    "recv recvfrom recvmsg send sendmsg sendto setsockopt shutdown socket "
    "socketpair setresuid getresuid query_module poll nfsservctl setresgid "
    "getresgid prctl rt_sigreturn rt_sigaction rt_sigprocmask rt_sigpending "
    "rt_sigtimedwait rt_sigqueueinfo rt_sigsuspend pread64 pwrite64 chown "
    "getcwd capget capset sigaltstack sendfile getpmsg putpmsg mmap2 truncate64 "
    "ftruncate64 stat64 lstat64 fstat64 pivot_root mincore madvise getdents64 "
    "fcntl64 gettid readahead setxattr lsetxattr fsetxattr getxattr lgetxattr "
    "fgetxattr listxattr llistxattr flistxattr removexattr lremovexattr fremovexattr "
    "tkill sendfile64 futex sched_setaffinity sched_getaffinity io_setup io_destroy "
    "io_getevents io_submit io_cancel lookup_dcookie epoll_create epoll_ctl "
    "epoll_wait remap_file_pages set_tid_address restart_syscall fadvise64 "
    "statfs64 fstatfs64 timer_create timer_settime timer_gettime timer_getoverrun "
    "timer_delete clock_settime clock_gettime clock_getres clock_nanosleep "
    "tgkill utimes mbind get_mempolicy set_mempolicy mq_open mq_unlink mq_timedsend "
    "mq_timedreceive mq_notify mq_getsetattr vserver waitid add_key request_key "
    "keyctl set_thread_area inotify_init inotify_add_watch inotify_rm_watch "
    "migrate_pages openat mkdirat mknodat fchownat futimesat fstatat64 unlinkat "
    "renameat linkat symlinkat readlinkat fchmodat faccessat pselect6 ppoll "
    "unshare splice sync_file_range tee vmsplice move_pages set_robust_list "
    "get_robust_list kexec_load getcpu epoll_pwait ioprio_set ioprio_get utimensat "
    "signalfd timerfd eventfd fallocate timerfd_create timerfd_gettime timerfd_settime "
    "signalfd4 eventfd2 epoll_create1 dup3 pipe2 inotify_init1 preadv pwritev "
    "rt_tgsigqueueinfo perf_event_open accept4 recvmmsg fanotify_init fanotify_mark "
    "prlimit64 name_to_handle_at open_by_handle_at clock_adjtime syncfs sendmmsg "
    "setns process_vm_readv process_vm_writev kcmp finit_module sched_setattr "
    "sched_getattr renameat2 seccomp getrandom memfd_create bpf execveat userfaultfd "
    "membarrier mlock2 copy_file_range preadv2 pwritev2 pkey_mprotect pkey_alloc "
    "pkey_free statx rseq io_pgetevents semget semctl shmget shmctl shmat "
    "shmdt msgget msgsnd msgrcv msgctl clock_gettime64 clock_settime64 clock_adjtime64 "
    "clock_getres_time64 clock_nanosleep_time64 timer_gettime64 timer_settime64 "
    "timerfd_gettime64 timerfd_settime64 utimensat_time64 pselect6_time64 "
    "ppoll_time64 io_pgetevents_time64 recvmmsg_time64 mq_timedsend_time64 "
    "mq_timedreceive_time64 semtimedop_time64 rt_sigtimedwait_time64 futex_time64 "
    "sched_rr_get_interval_time64 pidfd_send_signal io_uring_setup io_uring_enter "
    "io_uring_register open_tree move_mount fsopen fsconfig fsmount fspick "
    "pidfd_open clone3 close_range openat2 pidfd_getfd faccessat2 process_madvise "
    "epoll_pwait2 mount_setattr quotactl_fd landlock_create_ruleset landlock_add_rule "
    "landlock_restrict_self process_mrelease futex_waitv set_mempolicy_home_node "
    "cachestat fchmodat2 map_shadow_stack futex_wake futex_wait futex_requeue "
    "statmount listmount lsm_get_self_attr lsm_set_self_attr lsm_list_modules "
    "mseal setxattrat getxattrat listxattrat removexattrat semop semtimedop "
    "newfstatat "
};
static const u16 syscall_runs_32[] = {
    36768, 1027, 1025, 9220, 1024, 6157, 32769, 9235, 32769, 30748, 32769,
    22586, 32769, 1104, 32769, 24657, 32769, 31849, 9352, 32769, 31889, 31920,
    8399, 32769, 24791, 1026, 31983, 1294, 32769, 32015, 32046, 27981, 32792,
    22888, 32769, 32126, 32769, 19869, 33301, 4101, 1126, 1128, 1127, 1206,
    1043, 1110, 1144, 1111, 1068, 2236, 1077, 2242, 2188, 1056, 1065, 1161,
    1180, 1185, 1163, 2259, 1386, 1388, 1387, 1064, 1085, 1052, 1184, 1125,
    1124, 1051, 1044, 1225, 1201, 1188, 1186, 1198, 1194, 1197, 1195, 1200,
    1187, 1192, 1190, 1189, 1202, 1199, 1191, 1139, 1028, 2048, 1133, 1060,
    1141, 1384, 1456, 1385, 5485, 1078, 1162, 1137, 1170, 2136, 1160, 1221,
    1037, 1152, 3109, 3082, 2128, 1040, 1114, 1220, 1115, 1041, 1082, 1100,
    2122, 1135, 1066, 1050, 1048, 1123, 1070, 1047, 1069, 2096, 1080, 3134,
    2116, 2126, 2227, 2232, 1151, 2181, 1169, 2246, 4286, 1224, 1053, 1039,
    1155, 1084, 2143, 1154, 2140, 4248, 3229, 4244, 1130, 1234, 1171, 1210,
    1143, 1097, 1083, 1059, 1074, 1101, 1045, 1075, 1107, 1134, 1108, 1096,
    1140, 4218, 1205, 1150, 1207, 2250, 1156, 32769, 15575, 32769, 3303,
    3214, 5354, 1026, 5359, 1211, 2292, 1457, 1270, 22777, 32769, 13583,
    1458, 32029, 24892, 1237, 20820, 32863, 23942, 32769, 19869, 33301, 4101,
    1126, 1128, 1127, 1206, 1043, 1110, 1144, 1111, 1068, 2236, 1077, 2242,
    2188, 1056, 1065, 1161, 1180, 1185, 1163, 2259, 1386, 1388, 1387, 1064,
    1085, 1052, 1184, 1125, 1124, 1051, 1044, 1225, 1201, 1188, 1186, 1198,
    1194, 1197, 1195, 1200, 1187, 1192, 1190, 1189, 1202, 1199, 1191, 1139,
    1028, 2048, 1133, 1060, 1141, 1384, 1456, 1385, 5485, 1078, 1162, 1137,
    1170, 2136, 1160, 1221, 1037, 1152, 3109, 3082, 2128, 1040, 1114, 1220,
    1115, 1041, 1082, 1100, 2122, 1135, 1066, 1050, 1048, 1123, 1070, 1047,
    1069, 2096, 1080, 3134, 2116, 2126, 2227, 2232, 1151, 2181, 1169, 2246,
    4286, 1224, 1053, 1039, 1155, 1084, 2143, 1154, 2140, 4248, 3229, 4244,
    1130, 1234, 1171, 1210, 1143, 1097, 1083, 1059, 1074, 1101, 1045, 1075,
    1107, 1134, 1108, 1096, 1140, 4218, 1205, 1150, 1207, 2250, 1156, 32769,
    15575, 32769, 3303, 3214, 5354, 1026, 5359, 1211, 1238, 2292, 1457, 3318,
    1254, 22777, 32769, 13583, 1458, 32029, 11580, 1237, 32071, 2406, 32838,
    12658, 32769, 32126, 32769, 19869, 0,
};
#define syscall_runs_64 syscall_runs_32
