#include "platform/target/events/pmu.h"

#include <string.h>

#include "arch/board.h"
#include "core/event/terms.h"
#include "platform/target/files.h"

#define PMU_FOLDER "/sys/bus/event_source/devices"

enum { MOST_TERMS_TEXT = 256 };

/* Reads the file that `format` and `name` give, in the PMU's folder. False if it is missing or
 * empty. */
static bool read_file(char *text, size_t capacity, const char *pmu, const char *format,
                      const char *name)
{
    char file[MOST_TERMS_TEXT];
    return file_read(text, capacity, PMU_FOLDER "/%s/%s", pmu,
                     text_format(file, sizeof file, format, name)) > 0;
}

int pmu_type(const char *pmu)
{
    return file_number(-1, PMU_FOLDER "/%s/%s", pmu, "type");
}

static bool read_cpus(char cpus[EVENT_MOST_CPUS], const char *pmu, const char *file)
{
    return read_file(cpus, EVENT_MOST_CPUS, pmu, "%s", file);
}

static bool is_arm_core(const char *pmu)
{
    return text_after(pmu, "armv");
}

const struct core_pmus *pmus_of_cores(void)
{
    static struct core_pmus cores;
    struct file_reader folder;
    if (cores.known)
        return &cores;
    cores.known = true;
    reader_open(&folder, PMU_FOLDER);
    for (const char *name; cores.count < EVENT_MOST_PARTS && (name = reader_name(&folder));) {
        struct core_pmu *pmu = &cores.pmus[cores.count];
        pmu->arm = is_arm_core(name);
        /* Before Linux 4.9, ARM's do not say which CPUs they serve. */
        if (read_cpus(pmu->cpus, name, "cpus") || pmu->arm) {
            pmu->type = (u32)pmu_type(name);
            cores.count++;
        }
    }
    reader_close(&folder);
    return &cores;
}

/* Ends the text at the first `separator`, and returns what follows it; NULL if there is none. */
static char *cut(char *text, char separator)
{
    char *found = strchr(text, separator);
    if (found)
        *found++ = '\0';
    return found;
}

static bool apply_field(struct event_spec *event, const char *pmu, const char *term,
                        const char *value, struct error *error)
{
    char format[MOST_TERMS_TEXT];
    u64 number = 1;
    if (value && !strcmp(term, "name")) {
        text_copy(event->name, sizeof event->name, value);
        event->renamed = true;
        return true;
    }
    /* A named event may leave a value for the user to give, and may suggest a period. */
    if (value && (*value == '?' || (!error && !strcmp(term, "period"))))
        return true;
    const char *end = value ? text_number(value, 0, &number) : "";
    bool listed = read_file(format, sizeof format, pmu, "format/%s", term);
    if (end && !*end && event_set_term(event, listed ? format : term, number))
        return true;
    if (error && value && (listed || text_after(term, "config")))
        return error_set(error, "'%s' does not fit the term '%s'", value, term);
    return error && error_set(error, "%s has no event or term '%s'", pmu, term);
}

static bool apply_named(struct event_spec *event, const char *pmu, const char *name)
{
    char text[MOST_TERMS_TEXT];
    if (!read_file(text, sizeof text, pmu, "events/%s", name))
        return false;
    for (char *term = text, *next; term; term = next) {
        next = cut(term, ',');
        if (!apply_field(event, pmu, term, cut(term, '='), NULL))
            return false;
    }
    if (read_file(event->unit, sizeof event->unit, pmu, "events/%s.unit", name))
        event->numerator = event->denominator = 1;
    return !read_file(text, sizeof text, pmu, "events/%s.scale", name) ||
           event_set_scale(event, text);
}

static bool bind_to_pmu(struct event_spec *event, const char *pmu)
{
    int type = pmu_type(pmu);
    event->type = (u32)type;
    event->cpus_only = read_cpus(event->cpus, pmu, "cpumask");
    if (!event->cpus_only)
        read_cpus(event->cpus, pmu, "cpus");
    return type >= 0;
}

/* "cpu_core/instructions/": a generic event on one kind of core. */
static bool apply_generic(struct event_spec *event, const char *pmu, const char *name)
{
    struct event_spec generic;
    const char *rest = event_generic(name, &generic);
    bool of_core = *event->cpus ? !event->cpus_only : !strcmp(pmu, "cpu");
    if (!rest || *rest || !of_core || generic.type == PERF_TYPE_SOFTWARE)
        return false;
    event->type = generic.type;
    event->config[0] = generic.config[0];
    return true;
}

bool pmu_resolve(struct event_spec *event, struct error *error)
{
    char pmu[EVENT_MOST_NAME];
    char *terms = cut(memcpy(pmu, event->name, sizeof pmu), '/');
    cut(terms, '/');
    if (!bind_to_pmu(event, pmu))
        return error_set(error, "no PMU '%s'", pmu);
    for (char *term = terms, *next; term && *term; term = next) {
        next = cut(term, ',');
        const char *value = cut(term, '=');
        if (!value && (apply_named(event, pmu, term) || apply_generic(event, pmu, term)))
            continue;
        if (!apply_field(event, pmu, term, value, error))
            return false;
    }
    return true;
}

bool pmu_resolve_bare(struct event_spec *event)
{
    char name[EVENT_MOST_NAME];
    struct file_reader folder;
    bool listed = false;
    const char *rest = event->name;
    int architected = words_match(board_event_names(), &rest);
    if (*rest)
        architected = -1;
    /* ARM's manuals use capitals, and sysfs does not. */
    for (size_t i = 0; i < sizeof name; i++)
        name[i] = (char)(architected < 0 ? event->name[i] : letter_folded(event->name[i]));

    reader_open(&folder, PMU_FOLDER);
    for (const char *pmu; (pmu = reader_name(&folder));) {
        char unused[2];
        listed |= read_file(unused, sizeof unused, pmu, "events/%s", "cpu_cycles");
        if (apply_named(event, pmu, name) && bind_to_pmu(event, pmu)) {
            /* The number means the same on all of ARM's cores, and a raw event goes to each. */
            if (is_arm_core(pmu)) {
                *event->cpus = '\0';
                event->type = PERF_TYPE_RAW;
            }
            reader_close(&folder);
            return true;
        }
    }
    event->type = PERF_TYPE_RAW;
    event->config[0] = (u32)architected;
    event->absent = listed;
    return architected >= 0;
}

void pmu_event_names(name_visitor *visit, void *context)
{
    struct file_reader pmus;
    struct file_reader events;
    char name[EVENT_MOST_NAME];
    reader_open(&pmus, PMU_FOLDER);
    for (const char *pmu; (pmu = reader_name(&pmus));) {
        reader_open(&events, PMU_FOLDER "/%s/%s", pmu, "events");
        for (const char *event; (event = reader_name(&events));)
            if (!strchr(event, '.'))
                visit(context, text_format(name, sizeof name, "%s/%s/", pmu, event));
    }
}

u32 pmu_arm_number(const struct event_spec *event)
{
    static const u8 hardware[] = {0x11, 0x08, 0x04, 0x03, 0x0c, 0x10, 0x1d, 0x23, 0x24};
    /* Reads, and read misses, of each cache. */
    static const u8 caches[][2] = {{0x04, 0x03}, {0x14, 0x01}, {0x36, 0x37},
                                   {0x25, 0x05}, {0x26, 0x02}, {0x12, 0x10}};
    u32 config = (u32)event->config[0];
    if (event->type == PERF_TYPE_HARDWARE)
        return config < LENGTH_OF(hardware) ? hardware[config] : 0;
    return (u16)config < LENGTH_OF(caches) ? caches[(u16)config][config >> 16] : 0;
}
