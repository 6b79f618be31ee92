#include "platform/host/output/pprof.h"

#include <stdio.h>

#include "core/abi.h"
#include "platform/host/base/names.h"
#include "platform/host/output/bytes.h"

/* The field numbers of profile.proto. */
enum {
    PROFILE_SAMPLE_TYPE = 1,
    PROFILE_SAMPLE,
    PROFILE_MAPPING,
    PROFILE_LOCATION,
    PROFILE_FUNCTION,
    PROFILE_STRING,
    PROFILE_TIME = 9,
    PROFILE_DURATION,
    PROFILE_PERIOD_TYPE,
    PROFILE_PERIOD,
    PROFILE_DEFAULT_TYPE = 14
};
enum { TYPE_NAME = 1, TYPE_UNIT };
enum { SAMPLE_LOCATIONS = 1, SAMPLE_VALUES, SAMPLE_LABEL };
enum { LABEL_KEY = 1, LABEL_TEXT, LABEL_NUMBER };
enum {
    MAPPING_ID = 1,
    MAPPING_START,
    MAPPING_LIMIT,
    MAPPING_FILE = 5,
    MAPPING_BUILD_ID,
    MAPPING_HAS_FUNCTIONS
};
enum { LOCATION_ID = 1, LOCATION_MAPPING, LOCATION_ADDRESS, LOCATION_LINE };
enum { LINE_FUNCTION = 1 };
enum { FUNCTION_ID = 1, FUNCTION_NAME, FUNCTION_LINKED_NAME };

/* Each file gets addresses of its own, since one mapping stands for it in every process. */
enum { FILE_SPACING_BITS = 36 };
enum { PIECE_SIZE = 65536 };

struct dso_use {
    bool used;
    bool named;
    u64 lowest;
    u64 highest;
};

struct encoder {
    pprof_sink *sink;
    void *context;
    byte_array out;     /* not yet handed on */
    byte_array message; /* a field of the profile */
    byte_array part;    /* a field of that */
    const struct profile *profile;
    struct symbols *symbols;
    struct table string_numbers; /* by name_number() */
    ARRAY(const char *) strings;
    u32 *columns; /* by event, from 1 */
    u32 column_count;
    bool *locations_used;
    struct dso_use *dsos;
    struct table functions_told;
};

static void put_varint(byte_array *bytes, u64 value)
{
    u8 *at = bytes_extend(bytes, 10);
    for (; value >= 0x80; value >>= 7)
        *at++ = (u8)(value | 0x80);
    *at++ = (u8)value;
    bytes->count = (size_t)(at - bytes->items);
}

static void put_field(byte_array *bytes, u32 field, u64 value)
{
    put_varint(bytes, field << 3);
    put_varint(bytes, value);
}

/* Empties `inner`. */
static void put_nested(byte_array *bytes, u32 field, byte_array *inner)
{
    put_varint(bytes, field << 3 | 2);
    put_varint(bytes, inner->count);
    put_bytes(bytes, inner->items, inner->count);
    inner->count = 0;
}

static void hand_on(struct encoder *encoder)
{
    encoder->sink(encoder->context, encoder->out.items, encoder->out.count);
    encoder->out.count = 0;
}

static void end_message(struct encoder *encoder, u32 field)
{
    put_nested(&encoder->out, field, &encoder->message);
    if (encoder->out.count >= PIECE_SIZE)
        hand_on(encoder);
}

static u32 string_number(struct encoder *encoder, const char *text)
{
    const char *name = name_intern(text);
    u32 *number = table_slot(&encoder->string_numbers, name_number(name));
    if (!*number) {
        *ARRAY_PUSH(encoder->strings) = name;
        *number = (u32)encoder->strings.count;
    }
    return *number - 1;
}

static bool is_clock(const struct event *event)
{
    return event->as.type == PERF_TYPE_SOFTWARE && event->as.config <= PERF_COUNT_SW_TASK_CLOCK &&
           !(event->as.flags & EVENT_OFF_CPU);
}

/* Profile stores know a CPU profile by the types "samples" and "cpu". */
static u32 period_name(struct encoder *encoder, const struct event *event)
{
    return string_number(encoder,
                         encoder->column_count == 1 && is_clock(event) ? "cpu" : event->name);
}

static void put_type(struct encoder *encoder, u32 field, u32 name, bool is_time)
{
    put_field(&encoder->message, TYPE_NAME, name);
    put_field(&encoder->message, TYPE_UNIT,
              string_number(encoder, is_time ? "nanoseconds" : "count"));
    end_message(encoder, field);
}

static void put_types(struct encoder *encoder, u32 main_event)
{
    for (u32 i = 0; i < encoder->profile->events.count; i++) {
        const struct event *event = &encoder->profile->events.items[i];
        bool is_time = is_clock(event) || event->as.flags & EVENT_OFF_CPU;
        if (!encoder->columns[i])
            continue;
        char *samples = encoder->column_count == 1 ? memory_printf("samples")
                                                   : memory_printf("%s_samples", event->name);
        put_type(encoder, PROFILE_SAMPLE_TYPE, string_number(encoder, samples), false);
        put_type(encoder, PROFILE_SAMPLE_TYPE, period_name(encoder, event), is_time);
        free(samples);
        if (i != main_event)
            continue;
        put_type(encoder, PROFILE_PERIOD_TYPE, period_name(encoder, event), is_time);
        put_field(&encoder->out, PROFILE_PERIOD, event->period / MAXIMUM(event->samples, 1));
        put_field(&encoder->out, PROFILE_DEFAULT_TYPE, period_name(encoder, event));
    }
}

static void put_label(struct encoder *encoder, u32 key, u32 field, u64 value)
{
    put_field(&encoder->part, LABEL_KEY, key);
    put_field(&encoder->part, field, value);
    put_nested(&encoder->message, SAMPLE_LABEL, &encoder->part);
}

/* Location 0 is not in use, so its place at the end stands for a stack's missing callers. */
static u64 cut_location(const struct encoder *encoder)
{
    return encoder->profile->stacks.locations.count;
}

static void put_samples(struct encoder *encoder, const struct tally *tally)
{
    const struct stack *nodes = encoder->profile->stacks.nodes.items;
    const u32 keys[] = {string_number(encoder, "thread"), string_number(encoder, "pid"),
                        string_number(encoder, "tid")};
    for (size_t i = 0; i < tally->rows.count; i++) {
        const struct tally_row *row = &tally->rows.items[i];
        const struct context *context = tally_context(tally, row->context);
        for (u32 stack = row->stack; stack; stack = nodes[stack].callers) {
            encoder->locations_used[nodes[stack].location] = true;
            put_varint(&encoder->part, nodes[stack].location);
        }
        if (context->cut) {
            encoder->locations_used[0] = true;
            put_varint(&encoder->part, cut_location(encoder));
        }
        put_nested(&encoder->message, SAMPLE_LOCATIONS, &encoder->part);
        for (u32 column = 1; column <= encoder->column_count; column++) {
            bool own = column == encoder->columns[context->event];
            put_varint(&encoder->part, own ? row->weight.samples : 0);
            put_varint(&encoder->part, own ? row->weight.period : 0);
        }
        put_nested(&encoder->message, SAMPLE_VALUES, &encoder->part);
        put_label(encoder, keys[0], LABEL_TEXT, string_number(encoder, context->comm));
        put_label(encoder, keys[1], LABEL_NUMBER, (u64)(s32)context->pid);
        put_label(encoder, keys[2], LABEL_NUMBER, (u64)(s32)context->tid);
        end_message(encoder, PROFILE_SAMPLE);
    }
}

/* Ends a location's message with its function, and gives that unless it was given. */
static void end_location(struct encoder *encoder, u64 function, const char *name,
                         const char *linked)
{
    if (function) {
        put_field(&encoder->part, LINE_FUNCTION, function);
        put_nested(&encoder->message, LOCATION_LINE, &encoder->part);
    }
    end_message(encoder, PROFILE_LOCATION);
    if (!function || (*table_slot(&encoder->functions_told, function))++)
        return;
    put_field(&encoder->message, FUNCTION_ID, function);
    put_field(&encoder->message, FUNCTION_NAME, string_number(encoder, name));
    put_field(&encoder->message, FUNCTION_LINKED_NAME,
              string_number(encoder, name_printable(linked)));
    end_message(encoder, PROFILE_FUNCTION);
}

static u64 base_of(const struct dso *dso)
{
    return dso->kind == DSO_FILE || dso->kind == DSO_VDSO
               ? (dso->number + 1ULL) << FILE_SPACING_BITS
               : 0;
}

static void put_location(struct encoder *encoder, u32 number)
{
    const struct location *location = &encoder->profile->stacks.locations.items[number];
    const struct symbol *symbol = symbols_at(encoder->symbols, number);
    const struct dso *dso = location->place.dso;
    struct dso_use *use = &encoder->dsos[dso->number];
    u64 address =
        base_of(dso) + location->place.offset - (location->is_return && location->place.offset);
    *use = (struct dso_use){true, use->named || symbol,
                            use->used ? MINIMUM(use->lowest, address) : address,
                            MAXIMUM(use->highest, address)};
    put_field(&encoder->message, LOCATION_ID, number);
    put_field(&encoder->message, LOCATION_MAPPING, dso->number + 1ULL);
    put_field(&encoder->message, LOCATION_ADDRESS, address);
    if (symbol)
        end_location(encoder, symbol->number + 1ULL, symbol->name, symbol->linked);
    else
        end_location(encoder, 0, NULL, NULL);
}

static void put_mapping(struct encoder *encoder, const struct dso *dso)
{
    const struct dso_use *use = &encoder->dsos[dso->number];
    char build_id[2 * IDENTITY_MOST_BYTES + 1] = "";
    u64 start = base_of(dso) ? base_of(dso)
                : dso->base  ? MINIMUM(dso->base, use->lowest)
                             : use->lowest;
    for (size_t i = 0; dso->identity_kind == IDENTITY_BUILD_ID && i < dso->identity_size; i++)
        snprintf(build_id + 2 * i, 3, "%02x", dso->identity[i]);
    put_field(&encoder->message, MAPPING_ID, dso->number + 1ULL);
    put_field(&encoder->message, MAPPING_START, start);
    put_field(&encoder->message, MAPPING_LIMIT, use->highest + (use->highest != ~0ULL));
    put_field(&encoder->message, MAPPING_FILE, string_number(encoder, name_printable(dso->path)));
    put_field(&encoder->message, MAPPING_BUILD_ID, string_number(encoder, build_id));
    /* Otherwise pprof looks for the file itself, and with no build-id it would take the host's. */
    put_field(&encoder->message, MAPPING_HAS_FUNCTIONS, use->named || !*build_id);
    end_message(encoder, PROFILE_MAPPING);
}

/* pprof takes the first mapping for the program. */
static void put_mappings(struct encoder *encoder)
{
    const struct dso_set *dsos = &encoder->profile->dsos;
    for (int programs = 1; programs >= 0; programs--) {
        for (size_t i = 0; i < dsos->all.count; i++) {
            const struct dso *dso = dsos->all.items[i];
            if (encoder->dsos[i].used &&
                programs == (dso->kind == DSO_FILE && !strstr(dso->name, ".so")))
                put_mapping(encoder, dso);
        }
    }
}

static void put_times(struct encoder *encoder)
{
    const struct capture *first = encoder->profile->captures.items[0];
    u64 duration = 0;
    for (size_t i = 0; i < encoder->profile->captures.count; i++) {
        const struct capture *capture = encoder->profile->captures.items[i];
        duration += capture->samples ? capture->last_time - capture->first_time : 0;
    }
    if (first->machine.wall_ns && first->samples)
        put_field(&encoder->out, PROFILE_TIME,
                  first->machine.wall_ns + first->first_time - first->machine.monotonic_ns);
    put_field(&encoder->out, PROFILE_DURATION, duration);
}

static void number_columns(struct encoder *encoder, const struct tally *tally)
{
    for (size_t i = 0; i < tally->rows.count; i++)
        encoder->columns[tally_context(tally, tally->rows.items[i].context)->event] = 1;
    for (size_t i = 0; i < encoder->profile->events.count; i++)
        encoder->columns[i] = encoder->columns[i] ? ++encoder->column_count : 0;
}

void pprof_encode(const struct tally *tally, struct symbols *symbols, u32 main_event,
                  pprof_sink *sink, void *context)
{
    const struct profile *profile = tally->profile;
    struct encoder encoder = {.sink = sink,
                              .context = context,
                              .profile = profile,
                              .symbols = symbols,
                              .columns = memory_new(profile->events.count, sizeof(u32)),
                              .locations_used =
                                  memory_new(profile->stacks.locations.count, sizeof(bool)),
                              .dsos = memory_new(profile->dsos.all.count, sizeof(struct dso_use))};
    string_number(&encoder, "");
    number_columns(&encoder, tally);
    put_types(&encoder, main_event);
    put_samples(&encoder, tally);
    for (u32 i = 1; i < profile->stacks.locations.count; i++)
        if (encoder.locations_used[i])
            put_location(&encoder, i);
    if (encoder.locations_used[0]) {
        put_field(&encoder.message, LOCATION_ID, cut_location(&encoder));
        end_location(&encoder, 1, "[cut short]", "");
    }
    put_mappings(&encoder);
    put_times(&encoder);
    for (size_t i = 0; i < encoder.strings.count; i++) {
        put_bytes(&encoder.message, encoder.strings.items[i], strlen(encoder.strings.items[i]));
        end_message(&encoder, PROFILE_STRING);
    }
    hand_on(&encoder);
    free(encoder.out.items);
    free(encoder.message.items);
    free(encoder.part.items);
    free(encoder.strings.items);
    free(encoder.columns);
    free(encoder.locations_used);
    free(encoder.dsos);
    table_free(&encoder.string_numbers);
    table_free(&encoder.functions_told);
}
