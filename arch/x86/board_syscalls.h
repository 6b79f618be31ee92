/* Made by arch/pack-syscalls.sh. */
/* clang-format off */
static const char syscall_names[] = {
    "execve exit exit_group restart_syscall fork read write open close waitpid "
    "creat link unlink chdir time mknod chmod lchown break oldstat lseek getpid "
    "mount umount setuid getuid stime ptrace alarm oldfstat pause utime stty "
    "gtty access nice ftime sync kill rename mkdir rmdir dup pipe times prof "
    "brk setgid getgid signal geteuid getegid acct umount2 lock ioctl fcntl "
    "mpx setpgid ulimit oldolduname umask chroot ustat dup2 getppid getpgrp "
    "setsid sigaction sgetmask ssetmask setreuid setregid sigsuspend sigpending "
    "sethostname setrlimit getrlimit getrusage gettimeofday settimeofday getgroups "
    "setgroups select symlink oldlstat readlink uselib swapon reboot readdir "
    "mmap munmap truncate ftruncate fchmod fchown getpriority setpriority "
    "profil statfs fstatfs ioperm socketcall syslog setitimer getitimer stat "
    "lstat fstat olduname iopl vhangup idle vm86old wait4 swapoff sysinfo "
    "ipc fsync sigreturn clone setdomainname uname modify_ldt adjtimex mprotect "
    "sigprocmask create_module init_module delete_module get_kernel_syms quotactl "
    "getpgid fchdir bdflush sysfs personality afs_syscall setfsuid setfsgid "
    "_llseek getdents _newselect flock msync readv writev getsid fdatasync "
    "_sysctl mlock munlock mlockall munlockall sched_setparam sched_getparam "
    "sched_setscheduler sched_getscheduler sched_yield sched_get_priority_max "
    "sched_get_priority_min sched_rr_get_interval nanosleep mremap setresuid "
    "getresuid vm86 query_module poll nfsservctl setresgid getresgid prctl "
    "rt_sigreturn rt_sigaction rt_sigprocmask rt_sigpending rt_sigtimedwait "
    "rt_sigqueueinfo rt_sigsuspend pread64 pwrite64 chown getcwd capget capset "
    "sigaltstack sendfile getpmsg putpmsg vfork ugetrlimit mmap2 truncate64 "
    "ftruncate64 stat64 lstat64 fstat64 lchown32 getuid32 getgid32 geteuid32 "
    "getegid32 setreuid32 setregid32 getgroups32 setgroups32 fchown32 setresuid32 "
    "getresuid32 setresgid32 getresgid32 chown32 setuid32 setgid32 setfsuid32 "
    "setfsgid32 pivot_root mincore madvise getdents64 fcntl64 gettid readahead "
    "setxattr lsetxattr fsetxattr getxattr lgetxattr fgetxattr listxattr llistxattr "
    "flistxattr removexattr lremovexattr fremovexattr tkill sendfile64 futex "
    "sched_setaffinity sched_getaffinity set_thread_area get_thread_area io_setup "
    "io_destroy io_getevents io_submit io_cancel fadvise64 lookup_dcookie "
    "epoll_create epoll_ctl epoll_wait remap_file_pages set_tid_address timer_create "
    "timer_settime timer_gettime timer_getoverrun timer_delete clock_settime "
    "clock_gettime clock_getres clock_nanosleep statfs64 fstatfs64 tgkill "
    "utimes fadvise64_64 vserver mbind get_mempolicy set_mempolicy mq_open "
    "mq_unlink mq_timedsend mq_timedreceive mq_notify mq_getsetattr kexec_load "
    "waitid add_key request_key keyctl ioprio_set ioprio_get inotify_init "
    "inotify_add_watch inotify_rm_watch migrate_pages openat mkdirat mknodat "
    "fchownat futimesat fstatat64 unlinkat renameat linkat symlinkat readlinkat "
    "fchmodat faccessat pselect6 ppoll unshare set_robust_list get_robust_list "
    "splice sync_file_range tee vmsplice move_pages getcpu epoll_pwait utimensat "
    "signalfd timerfd_create eventfd fallocate timerfd_settime timerfd_gettime "
    "signalfd4 eventfd2 epoll_create1 dup3 pipe2 inotify_init1 preadv pwritev "
    "rt_tgsigqueueinfo perf_event_open recvmmsg fanotify_init fanotify_mark "
    "prlimit64 name_to_handle_at open_by_handle_at clock_adjtime syncfs sendmmsg "
    "setns process_vm_readv process_vm_writev kcmp finit_module sched_setattr "
    "sched_getattr renameat2 seccomp getrandom memfd_create bpf execveat socket "
    "socketpair bind connect listen accept4 getsockopt setsockopt getsockname "
    "getpeername sendto sendmsg recvfrom recvmsg shutdown userfaultfd membarrier "
    "mlock2 copy_file_range preadv2 pwritev2 pkey_mprotect pkey_alloc pkey_free "
    "statx arch_prctl io_pgetevents rseq semget semctl shmget shmctl shmat "
    "shmdt msgget msgsnd msgrcv msgctl clock_gettime64 clock_settime64 clock_adjtime64 "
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
    "mseal setxattrat getxattrat listxattrat removexattrat accept semop tuxcall "
    "security epoll_ctl_old epoll_wait_old semtimedop newfstatat kexec_file_load "
    "uretprobe "
};
static const u16 syscall_runs_32[] = {
    1027, 1025, 9220, 1024, 31757, 31788, 31819, 31850, 31881, 31912, 24775,
    32770, 27871, 32769, 1026, 31994, 1305, 32769, 32026, 32057, 32088, 8567,
    32774, 22911, 32769, 32149, 20916, 0,
};
static const u16 syscall_runs_64[] = {
    4101, 1131, 1133, 1132, 1193, 1044, 1115, 1150, 1116, 1070, 2223, 1198,
    1079, 2229, 2194, 1058, 1067, 1107, 1183, 1188, 1169, 2267, 1409, 1411,
    1410, 1066, 1088, 1054, 1187, 1130, 1052, 1129, 1045, 1212, 1379, 1382,
    1480, 1389, 1391, 1390, 2416, 1381, 1383, 2411, 1380, 1386, 1385, 1145,
    1028, 1215, 2048, 1139, 1062, 1147, 1407, 1481, 1408, 5508, 1080, 1168,
    1143, 1173, 2141, 1166, 1208, 1037, 1158, 3111, 3082, 1108, 1110, 1040,
    1119, 1207, 1120, 1041, 1085, 1103, 2125, 1141, 1068, 1051, 1049, 1128,
    1072, 1048, 1071, 2098, 1082, 3137, 2119, 2129, 2213, 2219, 1157, 2187,
    1172, 2233, 4273, 1211, 1055, 1039, 1111, 1161, 1087, 2148, 1160, 2145,
    4251, 3232, 4247, 1136, 1148, 1242, 1174, 1197, 1404, 1149, 1100, 1086,
    1061, 1076, 1104, 1046, 1077, 1112, 1140, 1113, 1099, 1146, 1135, 1126,
    4224, 1192, 1156, 1194, 2237, 1162, 2506, 15583, 1038, 4335, 5364, 1267,
    2298, 2508, 1278, 1245, 1279, 1027, 1486, 1273, 9472, 1026, 1277, 1276,
    2315, 2318, 1297, 1296, 22802, 1487, 13609, 1335, 1334, 2360, 1340, 1339,
    6461, 1384, 20803, 1338, 10583, 1488, 2401, 10610, 2429, 1489, 32856,
    32157, 12732, 0,
};
