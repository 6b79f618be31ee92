#include "platform/host/output/annotation.h"

#include "platform/host/base/names.h"
#include "platform/host/files/regular.h"
#include "platform/host/histogram/histogram.h"
#include "platform/host/output/pager.h"

enum { LARGEST_SOURCE = 1 << 26, LONGEST_SHOWN = 200, HOT_PERCENT = 5 };

struct source_file {
    const char *path; /* interned */
    char *text;
    ARRAY(char *) lines;
};

struct hot_line {
    const struct source_frame *source;
    struct weight weight;
};

struct printer {
    FILE *out;
    const struct annotation *annotation;
    bool colour;
    ARRAY(struct source_file) sources;
};

static void read_source(struct files *files, struct source_file *source)
{
    size_t size;
    char *path = files_source(files, source->path);
    source->text = path ? regular_read(path, LARGEST_SOURCE, &size, &(struct error){0}) : NULL;
    free(path);
    if (!source->text) {
        files_note(files, "the source file %s is neither here nor in a --sysroot", source->path);
        return;
    }
    for (char *line = source->text; *line;) {
        char *end = line + strcspn(line, "\n");
        char *next = end + (*end != '\0');
        end[end > line && end[-1] == '\r' ? -1 : 0] = '\0';
        for (char *tab = line; (tab = strchr(tab, '\t'));)
            *tab = ' ';
        *ARRAY_PUSH(source->lines) = line + strspn(line, " ");
        line = next;
    }
}

/* Printable; "" if the file is missing. */
static const char *text_of(struct printer *printer, const struct source_frame *frame)
{
    size_t at = 0;
    while (at < printer->sources.count && printer->sources.items[at].path != frame->path)
        at++;
    if (at == printer->sources.count) {
        *ARRAY_PUSH(printer->sources) = (struct source_file){.path = frame->path};
        read_source(printer->annotation->files, &printer->sources.items[at]);
    }
    const struct source_file *source = &printer->sources.items[at];
    if (frame->line - 1U >= source->lines.count)
        return "";
    const char *line = source->lines.items[frame->line - 1];
    return name_printable(name_intern_length(line, strnlen(line, LONGEST_SHOWN)));
}

static void print_weight(const struct printer *printer, struct weight weight)
{
    double percent = percent_of(weight.period, printer->annotation->weight.period);
    bool coloured = printer->colour && weight.samples;
    if (coloured)
        fputs(percent >= HOT_PERCENT ? "\033[31m" : "\033[32m", printer->out);
    if (printer->annotation->show_samples)
        fprintf(printer->out, "%8llu", weight.samples);
    else
        fprintf(printer->out, "%8.2f", percent);
    fputs(coloured ? "\033[m :" : " :", printer->out);
}

static void print_source(struct printer *printer, const struct source_frame *source)
{
    const char *text = text_of(printer, source);
    fprintf(printer->out, " %s:%u%s%s\n", source->file, source->line, *text ? "  " : "", text);
}

static int compare_places(const void *left, const void *right)
{
    const struct source_frame *a = ((const struct hot_line *)left)->source;
    const struct source_frame *b = ((const struct hot_line *)right)->source;
    return a->path != b->path ? strcmp(a->path, b->path) : COMPARE(a->line, b->line);
}

static int compare_heat(const void *left, const void *right)
{
    u64 a = ((const struct hot_line *)left)->weight.period;
    u64 b = ((const struct hot_line *)right)->weight.period;
    return a != b ? COMPARE(b, a) : compare_places(left, right);
}

static void print_hot_lines(struct printer *printer, const char *column)
{
    const struct annotation *annotation = printer->annotation;
    ARRAY(struct hot_line) hot = {0};
    for (size_t i = 0; i < annotation->count; i++) {
        const struct annotated_instruction *instruction = &annotation->instructions[i];
        if (instruction->source && instruction->weight.samples)
            *ARRAY_PUSH(hot) = (struct hot_line){instruction->source, instruction->weight};
    }
    ARRAY_SORT(hot, compare_places);
    size_t kept = 0;
    for (size_t i = 0; i < hot.count; i++) {
        if (kept && !compare_places(&hot.items[kept - 1], &hot.items[i]))
            weight_add(&hot.items[kept - 1].weight, hot.items[i].weight);
        else
            hot.items[kept++] = hot.items[i];
    }
    hot.count = kept;
    ARRAY_SORT(hot, compare_heat);
    if (hot.count)
        fprintf(printer->out, "#\n#%s | Source line\n", column);
    for (size_t i = 0; i < hot.count; i++) {
        print_weight(printer, hot.items[i].weight);
        print_source(printer, hot.items[i].source);
    }
    free(hot.items);
}

static void print_instructions(struct printer *printer, const char *column)
{
    const struct source_frame *shown = NULL;
    fprintf(printer->out, "#\n#%s | Instruction\n", column);
    for (size_t i = 0; i < printer->annotation->count; i++) {
        const struct annotated_instruction *instruction = &printer->annotation->instructions[i];
        const struct source_frame *source = instruction->source;
        if (source && (!shown || shown->path != source->path || shown->line != source->line)) {
            fprintf(printer->out, "%8s :", "");
            print_source(printer, source);
            shown = source;
        }
        print_weight(printer, instruction->weight);
        fprintf(printer->out, "   %8llx:  %s\n", instruction->address, instruction->text);
    }
}

void annotation_print(FILE *out, const struct annotation *annotation)
{
    struct printer printer = {out, annotation, wants_colour(), {0}};
    const char *column = annotation->show_samples ? "Samples" : "Percent";
    fprintf(out, "# %s in %s: %llu sample%s, %.2f%% of '%s'\n", annotation->symbol->name,
            annotation->symbol->dso->name, annotation->weight.samples,
            annotation->weight.samples == 1 ? "" : "s",
            percent_of(annotation->weight.period, annotation->whole.period), annotation->event);
    print_hot_lines(&printer, column);
    print_instructions(&printer, column);
    fputc('\n', out);
    for (size_t i = 0; i < printer.sources.count; i++) {
        free(printer.sources.items[i].text);
        free(printer.sources.items[i].lines.items);
    }
    free(printer.sources.items);
}
