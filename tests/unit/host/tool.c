#include "platform/host/base/tool.h"

#include <string.h>

#include "tests/support/check.h"

enum { LARGE = 3 << 20 };

static struct error error;

static void large_input_does_not_deadlock(void)
{
    u8 *input = memory_new(LARGE, 1);
    tool_output output = {0};
    for (size_t i = 0; i < LARGE; i++)
        input[i] = (u8)random_bits();
    CHECK(tool_run((const char *[]){"sh", "-c", "tee /dev/stderr", NULL}, input, LARGE, LARGE + 1,
                   &output, &error));
    CHECK(output.count == LARGE && !memcmp(output.items, input, LARGE));
    CHECK(tool_run((const char *[]){"true", NULL}, input, LARGE, 1, &output, &error));
    CHECK_EQUAL(output.count, LARGE);
    free(output.items);
    free(input);
}

static void endless_output_stops_at_the_limit(void)
{
    tool_output output = {0};
    CHECK(tool_run((const char *[]){"yes", "$HOME;", NULL}, NULL, 0, 9, &output, &error));
    CHECK_TEXT(output.items, "$HOME;\n$H");
    free(output.items);
}

static void failures_name_the_tool(void)
{
    tool_output output = {0};
    CHECK(!tool_run((const char *[]){"no-such-tool", NULL}, NULL, 0, 1, &output, &error));
    CHECK_TEXT(error.message, "no-such-tool is not installed");
    CHECK(!tool_run((const char *[]){"false", NULL}, NULL, 0, 1, &output, &error));
    CHECK_TEXT(error.message, "false failed with status 1");
    free(output.items);
}

static bool count_down(void *context, char *line)
{
    u64 *left = context;
    u64 number = 0;
    text_number(line, 10, &number);
    return CHECK_EQUAL(number, *left) && --*left;
}

static void a_tool_answers_question_after_question(void)
{
    struct tool *tool = tool_start((const char *[]){"cat", NULL}, &error);
    for (u64 lines = 100000; lines && tool; lines /= 100) {
        char line[24];
        tool_output question = {0};
        u64 left = lines;
        for (u64 i = lines; i; i--)
            tool_add_line(&question, text_format(line, sizeof line, "%llu", i));
        CHECK(tool_ask(&tool, &question, count_down, &left, &error));
        CHECK_EQUAL(left, 0);
        free(question.items);
    }
    CHECK(tool && tool_finish(tool, &error));
}

int main(void)
{
    RUN(large_input_does_not_deadlock);
    RUN(endless_output_stops_at_the_limit);
    RUN(failures_name_the_tool);
    RUN(a_tool_answers_question_after_question);
    return check_status();
}
