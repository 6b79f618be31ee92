/* Made by arch/pack-syscalls.sh. */
/* clang-format off */
static const char syscall_names[] = {
    "execve exit exit_group restart_syscall fork read write open close creat "
    "link unlink chdir mknod chmod lchown lseek getpid mount setuid getuid "
    "ptrace pause access nice sync kill rename mkdir rmdir dup pipe times "
    "brk setgid getgid geteuid getegid acct umount2 ioctl fcntl setpgid umask "
    "chroot ustat dup2 getppid getpgrp setsid sigaction setreuid setregid "
    "sigsuspend sigpending sethostname setrlimit getrusage gettimeofday settimeofday "
    "getgroups setgroups symlink readlink uselib swapon reboot munmap truncate "
    "ftruncate fchmod fchown getpriority setpriority statfs fstatfs syslog "
    "setitimer getitimer stat lstat fstat vhangup wait4 swapoff sysinfo fsync "
    "sigreturn clone setdomainname uname adjtimex mprotect sigprocmask init_module "
    "delete_module quotactl getpgid fchdir bdflush sysfs personality setfsuid "
    "setfsgid _llseek getdents _newselect flock msync readv writev getsid "
    "fdatasync _sysctl mlock munlock mlockall munlockall sched_setparam sched_getparam "
    "sched_setscheduler sched_getscheduler sched_yield sched_get_priority_max "
    "sched_get_priority_min sched_rr_get_interval nanosleep mremap setresuid "
    "getresuid poll nfsservctl setresgid getresgid prctl rt_sigreturn rt_sigaction "
    "rt_sigprocmask rt_sigpending rt_sigtimedwait rt_sigqueueinfo rt_sigsuspend "
    "pread64 pwrite64 chown getcwd capget capset sigaltstack sendfile vfork "
    "ugetrlimit mmap2 truncate64 ftruncate64 stat64 lstat64 fstat64 lchown32 "
    "getuid32 getgid32 geteuid32 getegid32 setreuid32 setregid32 getgroups32 "
    "setgroups32 fchown32 setresuid32 getresuid32 setresgid32 getresgid32 "
    "chown32 setuid32 setgid32 setfsuid32 setfsgid32 getdents64 pivot_root "
    "mincore madvise fcntl64 gettid readahead setxattr lsetxattr fsetxattr "
    "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr removexattr "
    "lremovexattr fremovexattr tkill sendfile64 futex sched_setaffinity sched_getaffinity "
    "io_setup io_destroy io_getevents io_submit io_cancel lookup_dcookie epoll_create "
    "epoll_ctl epoll_wait remap_file_pages set_tid_address timer_create timer_settime "
    "timer_gettime timer_getoverrun timer_delete clock_settime clock_gettime "
    "clock_getres clock_nanosleep statfs64 fstatfs64 tgkill utimes arm_fadvise64_64 "
    "pciconfig_iobase pciconfig_read pciconfig_write mq_open mq_unlink mq_timedsend "
    "mq_timedreceive mq_notify mq_getsetattr waitid socket bind connect listen "
    "accept getsockname getpeername socketpair send sendto recv recvfrom shutdown "
    "setsockopt getsockopt sendmsg recvmsg semop semget semctl msgsnd msgrcv "
    "msgget msgctl shmat shmdt shmget shmctl add_key request_key keyctl semtimedop "
    "vserver ioprio_set ioprio_get inotify_init inotify_add_watch inotify_rm_watch "
    "mbind get_mempolicy set_mempolicy openat mkdirat mknodat fchownat futimesat "
    "fstatat64 unlinkat renameat linkat symlinkat readlinkat fchmodat faccessat "
    "pselect6 ppoll unshare set_robust_list get_robust_list splice arm_sync_file_range "
    "tee vmsplice move_pages getcpu epoll_pwait kexec_load utimensat signalfd "
    "timerfd_create eventfd fallocate timerfd_settime timerfd_gettime signalfd4 "
    "eventfd2 epoll_create1 dup3 pipe2 inotify_init1 preadv pwritev rt_tgsigqueueinfo "
    "perf_event_open recvmmsg accept4 fanotify_init fanotify_mark prlimit64 "
    "name_to_handle_at open_by_handle_at clock_adjtime syncfs sendmmsg setns "
    "process_vm_readv process_vm_writev kcmp finit_module sched_setattr sched_getattr "
    "renameat2 seccomp getrandom memfd_create bpf execveat userfaultfd membarrier "
    "mlock2 copy_file_range preadv2 pwritev2 pkey_mprotect pkey_alloc pkey_free "
    "statx rseq io_pgetevents migrate_pages kexec_file_load clock_gettime64 "
    "clock_settime64 clock_adjtime64 clock_getres_time64 clock_nanosleep_time64 "
    "timer_gettime64 timer_settime64 timerfd_gettime64 timerfd_settime64 utimensat_time64 "
    "pselect6_time64 ppoll_time64 io_pgetevents_time64 recvmmsg_time64 mq_timedsend_time64 "
    "mq_timedreceive_time64 semtimedop_time64 rt_sigtimedwait_time64 futex_time64 "
    "sched_rr_get_interval_time64 pidfd_send_signal io_uring_setup io_uring_enter "
    "io_uring_register open_tree move_mount fsopen fsconfig fsmount fspick "
    "pidfd_open clone3 close_range openat2 pidfd_getfd faccessat2 process_madvise "
    "epoll_pwait2 mount_setattr quotactl_fd landlock_create_ruleset landlock_add_rule "
    "landlock_restrict_self process_mrelease futex_waitv set_mempolicy_home_node "
    "cachestat fchmodat2 map_shadow_stack futex_wake futex_wait futex_requeue "
    "statmount listmount lsm_get_self_attr lsm_set_self_attr lsm_list_modules "
    "mseal setxattrat getxattrat listxattrat removexattrat breakpoint cacheflush "
    "usr26 usr32 set_tls get_tls newfstatat sync_file_range getrlimit mmap "
    "fadvise64 memfd_secret "
};
static const u16 syscall_runs_32[] = {
    1027, 1025, 5124, 32769, 3081, 1024, 1036, 32769, 3085, 32770, 3088,
    32769, 2067, 32769, 1045, 32770, 1046, 32771, 2071, 32769, 8217, 32769,
    3105, 32769, 4132, 32769, 2088, 32769, 1066, 32770, 8235, 32770, 6195,
    32769, 5177, 32769, 1086, 32769, 4159, 32770, 7235, 32769, 2122, 32770,
    6220, 32770, 1106, 32770, 3155, 32769, 5206, 32769, 3163, 32769, 2142,
    32769, 6240, 32769, 28774, 32770, 20610, 32770, 31894, 1205, 32770, 24758,
    1026, 5326, 32770, 31955, 31986, 32017, 32048, 22863, 32769, 12645, 32769,
    32113, 32769, 19856, 65535, 65535, 65535, 65535, 65535, 65535, 65535,
    65535, 65535, 65535, 65535, 65535, 65535, 65535, 65535, 65535, 65535,
    65535, 65535, 65535, 65535, 65535, 65535, 65535, 65535, 65535, 65535,
    65535, 65535, 65099, 6563, 0,
};
static const u16 syscall_runs_64[] = {
    2249, 2252, 1227, 12472, 1169, 1230, 2359, 1232, 1325, 1054, 1337, 1065,
    1339, 2320, 1064, 2317, 1131, 1303, 1302, 1307, 1310, 1309, 1308, 1063,
    1042, 1202, 1155, 2122, 2116, 1331, 1313, 1036, 1122, 1068, 1094, 1312,
    1304, 1095, 1301, 1032, 1106, 1338, 1120, 1201, 1040, 2053, 2157, 2190,
    2364, 1173, 2338, 1334, 1322, 1319, 1321, 1311, 1449, 1105, 1049, 1110,
    1136, 1450, 1329, 2356, 1327, 1062, 2194, 1125, 2049, 1259, 1235, 1316,
    1222, 2341, 1150, 1102, 1101, 1326, 2142, 1236, 2262, 1237, 5336, 1100,
    1045, 1142, 2168, 1143, 2247, 4218, 1027, 1050, 1220, 1247, 1172, 1165,
    5256, 1159, 1097, 1096, 1090, 1076, 1058, 1075, 1043, 2176, 2180, 2150,
    1056, 1066, 1121, 1135, 1073, 2108, 1114, 1079, 1113, 1451, 2104, 1067,
    1158, 1324, 2106, 1115, 1041, 1071, 1044, 1060, 1059, 1061, 1206, 1109,
    6373, 2306, 1281, 1280, 2302, 1291, 1277, 2310, 2308, 1260, 1267, 1261,
    2287, 1262, 2289, 1269, 1271, 2297, 1272, 2299, 1207, 1057, 1091, 1151,
    3336, 1112, 1024, 2476, 1089, 1108, 1116, 1132, 4210, 2227, 1234, 3346,
    1379, 1323, 2366, 1345, 1344, 32784, 1107, 1348, 2370, 4421, 1354, 1353,
    22859, 1378, 1377, 1380, 32897, 23929, 1454, 19856, 0,
};
