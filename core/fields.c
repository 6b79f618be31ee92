#include "core/fields.h"

void row_number(struct row *row, const char *key, int width, const char *digits)
{
    const char *separator = row->layout.separator;
    if (row->layout.json) {
        text_printf(row->text, "%s\"%s\" : ", row->started ? ", " : "{", key);
    } else if (row->started) {
        /* Not through %s: a tab is a common separator. */
        for (separator = separator ? separator : " "; *separator; separator++)
            text_put(row->text, *separator);
    }
    row->started = true;
    text_printf(row->text, "%*s", layout_is_columns(&row->layout) ? width : 0, digits);
}

void row_text(struct row *row, const char *key, int width, const char *value)
{
    row_number(row, key, width, row->layout.json ? "\"" : value);
    if (!row->layout.json)
        return;
    for (; *value; value++)
        text_printf(row->text, *value == '"' || *value == '\\' ? "\\%.1s" : "%.1s", value);
    text_put(row->text, '"');
}

void row_end(struct row *row)
{
    text_printf(row->text, row->layout.json ? "}\n" : "\n");
    row->started = false;
}

/* The bytes in the character, or 0 if it is malformed or a C1 control. */
static unsigned character_size(const u8 *bytes)
{
    u8 lead = bytes[0];
    if (lead < 0x80)
        return 1;
    unsigned size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    u32 code = lead & 0xffU >> size;
    for (unsigned i = 1; i < size; i++) {
        if (bytes[i] >> 6 != 2)
            return 0;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    u32 least = size == 2 ? 0xa0 : size == 3 ? 0x800 : 0x10000;
    bool surrogate = code >> 11 == 0xd800 >> 11;
    return lead >= 0xc0 && code >= least && code <= 0x10ffff && !surrogate ? size : 0;
}

void row_clean_name(const struct row *row, char *name)
{
    const char *separator = row->layout.separator;
    while (*name) {
        unsigned size = character_size((const u8 *)name);
        if (separator && (*name == '"' || text_after(name, separator)))
            *name++ = *separator == '.' ? '_' : '.';
        else if (size)
            name += size;
        else
            *name++ = '?';
    }
}
