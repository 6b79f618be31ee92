/* The numbers of the perf.data format that are not the kernel's, for its reader and its writer. */
#ifndef HOST_PERF_FORMAT_H
#define HOST_PERF_FORMAT_H

#include "core/abi.h"

/* "PERFILE2" as a number, in the writer's byte order. */
#define PERF_MAGIC 0x32454c4946524550ULL
#define PERF_KERNEL_NAME "[kernel.kallsyms]"
#define PERF_TRACING_MAGIC "\027\010\104tracing"

enum {
    PERF_PIPE_HEADER_SIZE = 16,
    PERF_FILE_HEADER_SIZE = 104,
    PERF_SECTION_SIZE = 16,
    PERF_RECORD_HEADER_SIZE = 8,
    PERF_BUILD_ID_SIZE = 20,
    PERF_MISC_BUILD_ID_SIZE = 1 << 15,
    PERF_PROT_EXEC = 4
};

enum perf_user_record {
    PERF_USER_ATTR = 64,
    PERF_USER_EVENT_TYPE = 65,
    PERF_USER_TRACING_DATA = 66,
    PERF_USER_BUILD_ID = 67,
    PERF_USER_FINISHED_ROUND = 68,
    PERF_USER_AUXTRACE = 71,
    PERF_USER_THREAD_MAP = 73,
    PERF_USER_CPU_MAP = 74,
    PERF_USER_STAT_CONFIG = 75,
    PERF_USER_STAT = 76,
    PERF_USER_STAT_ROUND = 77,
    PERF_USER_EVENT_UPDATE = 78,
    PERF_USER_FEATURE = 80,
    PERF_USER_COMPRESSED = 81,
    PERF_USER_COMPRESSED2 = 83,
    PERF_USER_LAST_KNOWN = 84, /* the kinds not named here only describe the recording */
    /* simpleperf's records start here. Their `misc` is the top half of their size. */
    PERF_USER_SIMPLEPERF = 32768
};

enum perf_feature {
    FEATURE_TRACING_DATA = 1,
    FEATURE_BUILD_ID = 2,
    FEATURE_HOSTNAME = 3,
    FEATURE_RELEASE = 4,
    FEATURE_VERSION = 5,
    FEATURE_ARCH = 6,
    FEATURE_CPU_COUNT = 7,
    FEATURE_COMMAND = 11,
    FEATURE_EVENT_NAMES = 12,
    FEATURE_TOPOLOGY = 13,
    FEATURE_GROUPS = 17,
    FEATURE_STAT = 19,
    FEATURE_FOLDER = 24,
    FEATURE_COMPRESSED = 27,
    FEATURE_CLOCK = 29,
    FEATURE_SIMPLEPERF_FILES = 128,
    FEATURE_SIMPLEPERF_META = 129,
    FEATURE_SIMPLEPERF_FILES2 = 132,
    FEATURE_HIPERF_FILES = 192,
    FEATURE_LIMIT = 256
};

enum perf_cpu_map { PERF_CPUS_LIST, PERF_CPUS_MASK, PERF_CPUS_RANGE };
enum perf_event_update { PERF_UPDATE_UNIT, PERF_UPDATE_SCALE, PERF_UPDATE_NAME, PERF_UPDATE_CPUS };
enum perf_stat_term { PERF_STAT_AGGREGATION, PERF_STAT_INTERVAL, PERF_STAT_SCALE };

#endif
