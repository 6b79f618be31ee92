/* Tracepoint data as text, for a 32-bit big-endian board. */
#include "platform/host/output/trace_text.h"
#include "tests/support/check.h"

static const char fields[] =
    "name: example\nID: 7\nformat:\n"
    "\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;\n\n"
    "\tfield:short level;\toffset:2;\tsize:2;\tsigned:1;\n"
    "\tfield:char comm[4];\toffset:4;\tsize:4;\tsigned:0;\n"
    "\tfield:unsigned long args[2];\toffset:8;\tsize:8;\tsigned:0;\n"
    "\tfield:__data_loc char[] path;\toffset:16;\tsize:4;\tsigned:0;\n"
    "\tfield:long state;\toffset:20;\tsize:4;\tsigned:1;\n\n";

static const u8 raw[] = "\0\7\377\376init\300\250\0\1\0\0\0\52\0\5\0\30\0\0\0\13/a\033b";

static const char *shown(const char *print, u32 size)
{
    static char buffer[256];
    struct text out = {.buffer = buffer, .capacity = sizeof buffer};
    struct trace_printer printer;
    char *format = memory_printf("%sprint fmt: %s\n", fields, print);
    buffer[0] = 0;
    trace_printer_start(&printer, format);
    trace_print(&printer, &(struct trace_data){raw, size, 4, true}, &out);
    trace_printer_free(&printer);
    free(format);
    return buffer;
}

#define CHECK_SHOWN(print, wanted) CHECK_TEXT(shown(print, sizeof raw), wanted)

static void numbers_have_the_boards_sizes(void)
{
    CHECK_SHOWN("\"%d %lx %hu %04lu%%\", REC->level, REC->level, REC->level, REC->args[1]",
                "-2 fffffffe 65534 0042%");
    CHECK_SHOWN("\"%p %pI4\", (void *)REC->args[0], REC->args", "0xc0a80001 192.168.0.1");
}

static void strings_stay_within_their_fields(void)
{
    CHECK_SHOWN("\"%s|%-6s|%.2s|%s\", REC->comm, REC->comm, REC->comm, __get_str(path)",
                "init|init  |in|/a?b");
    CHECK_TEXT(shown("\"%s|%s|%d\", REC->comm, __get_str(path), REC->state", 6), "in||0");
}

static void expressions_follow_c(void)
{
    CHECK_SHOWN("\"%d %d %d\", 1 + 2 * 3 << 1, (u8)(REC->level) - 4, 7 / (REC->state & 4)",
                "14 250 0");
    CHECK_SHOWN("\"%s\", REC->level < 0 ? REC->state == 11 ? \"a\" \"b\" : \"c\" : \"d\"", "ab");
}

static void flags_and_symbols_are_named(void)
{
    CHECK_SHOWN(
        "\"%s\", __print_flags(REC->state, \"|\", { 1, \"S\" }, { (1 << 1), \"D\" }, { 4, \"T\" })",
        "S|D|0x8");
    CHECK_SHOWN("\"%s %s\", __print_symbolic(REC->state, { UNRESOLVED, \"x\" }, { 11, \"y\" }), "
                "__print_symbolic(3, { 11, \"y\" })",
                "y 0x3");
}

static void kernel_calls_give_plain_fields(void)
{
    CHECK_SHOWN("\"%u\", jiffies_to_msecs(REC->state)",
                "level=-2 comm=init args={0xc0a80001,0x2a} path=/a?b state=11");
}

int main(void)
{
    RUN(numbers_have_the_boards_sizes);
    RUN(strings_stay_within_their_fields);
    RUN(expressions_follow_c);
    RUN(flags_and_symbols_are_named);
    RUN(kernel_calls_give_plain_fields);
    return check_status();
}
