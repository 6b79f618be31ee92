#include "platform/host/histogram/changes.h"

#include <math.h>
#include <string.h>

#include "platform/host/base/names.h"

/* A profile has hundreds of entries, so the usual two would mark some by chance every time. */
#define STANDARD_ERRORS 3

/* "parse.isra.0" and "parse [clone .cold]" are `parse`; Rust's "::h" and 16 digits go too. */
static const char *plain_name(const char *name)
{
    static const char *const suffixes[] = {" [clone .", " (.",        ".isra",     ".constprop",
                                           ".part",     ".cold",      ".lto_priv", ".llvm",
                                           ".__uniq",   ".localalias"};
    enum { HASH_DIGITS = 16, HASH_LENGTH = 3 + HASH_DIGITS };
    size_t length = strlen(name);
    for (size_t i = 0; i < LENGTH_OF(suffixes); i++) {
        const char *suffix = strstr(name, suffixes[i]);
        const char *rest = suffix ? suffix + strlen(suffixes[i]) : NULL;
        if (rest && suffix > name && (*suffix == ' ' || !*rest || *rest == '.'))
            length = MINIMUM(length, (size_t)(suffix - name));
    }
    const char *hash = length > HASH_LENGTH ? text_after(name + length - HASH_LENGTH, "::h") : NULL;
    if (hash && strspn(hash, "0123456789abcdef") == HASH_DIGITS)
        length -= HASH_LENGTH;
    return name_intern_length(name, length);
}

void changes_match_functions(struct call_tree trees[SIDES])
{
    struct table sides_of_dso = {0};
    for (enum side side = OLD; side < SIDES; side++) {
        const struct frames *frames = &trees[side].frames;
        for (size_t i = FRAME_CUT + 1; i < frames->all.count; i++)
            *table_slot(&sides_of_dso, name_number(frames_get(frames, i)->function.dso_name)) |=
                1U << side;
    }
    for (enum side side = OLD; side < SIDES; side++) {
        struct frames *frames = &trees[side].frames;
        frames->renamed = true;
        for (size_t i = FRAME_CUT + 1; i < frames->all.count; i++) {
            struct named_function *function = &frames_get(frames, i)->function;
            if (function->name &&
                table_get(&sides_of_dso, name_number(function->dso_name)) == 1U << side)
                function->dso_name = NULL;
            function->name = function->name ? plain_name(function->name) : name_intern("[unknown]");
            function->address = 0;
        }
    }
    table_free(&sides_of_dso);
}

/* Of a sum of periods, taking its samples to come by chance and to weigh alike. */
static double variance_of(struct weight weight)
{
    double period = (double)weight.period;
    return weight.samples ? period * period / (double)weight.samples : 0;
}

static struct change change_of(const struct weight wholes[SIDES], bool absolute,
                               struct weight before, struct weight after)
{
    const struct weight parts[SIDES] = {before, after};
    double shares[SIDES], variance = 0;
    for (enum side side = OLD; side < SIDES; side++) {
        double whole = (double)MAXIMUM(wholes[absolute ? OLD : side].period, 1);
        double share = shares[side] = (double)parts[side].period / whole;
        double spread = variance_of(parts[side]);
        /* A share moves with the rest of its capture too. */
        if (!absolute)
            spread = (1 - share) * (1 - share) * spread +
                     share * share * variance_of(weight_less(wholes[side], parts[side]));
        variance += spread / (whole * whole);
    }
    return (struct change){100 * shares[OLD], 100 * shares[NEW],
                           fabs(shares[NEW] - shares[OLD]) <= STANDARD_ERRORS * sqrt(variance)};
}

static double size_of(const struct change *change, bool with_noise)
{
    return change->noise && !with_noise ? 0 : fabs(change->after - change->before);
}

static int compare_changes(const void *left, const void *right)
{
    const struct entry_change *a = left, *b = right;
    for (int with_noise = false; with_noise <= true; with_noise++) {
        int order = COMPARE(size_of(&b->self, with_noise), size_of(&a->self, with_noise));
        if (!order)
            order = COMPARE(size_of(&b->total, with_noise), size_of(&a->total, with_noise));
        if (order)
            return order;
    }
    int order = COMPARE(b->total.after, a->total.after);
    return order ? order : COMPARE(a->entry->number, b->entry->number);
}

void changes_find(struct changes *changes, const struct histogram *histogram)
{
    const struct weight *wholes = changes->wholes;
    changes->whole = change_of(wholes, true, wholes[OLD], wholes[NEW]);
    for (size_t i = 0; i < histogram->entries.count; i++) {
        const struct entry *entry = keyset_item(&histogram->entries, i);
        const struct figures *sides = entry->columns;
        *ARRAY_PUSH(changes->entries) = (struct entry_change){
            entry, change_of(wholes, changes->absolute, sides[OLD].self, sides[NEW].self),
            change_of(wholes, changes->absolute, sides[OLD].total, sides[NEW].total)};
    }
    ARRAY_SORT(changes->entries, compare_changes);
}
