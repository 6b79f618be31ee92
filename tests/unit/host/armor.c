/* Armour from the writer, through a log that is damaged or decorated, back to the bytes. */
#include <string.h>

#include "platform/host/input/armor/group.h"
#include "platform/host/input/armor/scanner.h"
#include "tests/support/check.h"

enum { GROUP_LINES = ARMOR_MOST_DATA_LINES + ARMOR_PARITY_LINES, MOST_LINES = 1000 };

static struct {
    u8 sent[MOST_LINES / 2 * ARMOR_LINE_BYTES];
    size_t sent_size;
    char lines[MOST_LINES][ARMOR_LINE_LENGTH];
    size_t line_count;
    struct armor_scanner scanner;
    struct armor_group group;
    u8 received[MOST_LINES * ARMOR_LINE_BYTES];
    size_t received_size;
} link;

static void send(size_t size, u16 first_group)
{
    struct armor_writer writer = {.capture = 0x1234, .group = first_group};
    for (size_t i = 0; i < size; i++)
        link.sent[i] = (u8)random_bits();
    link.sent_size = size;
    link.line_count = 0;
    for (size_t done = 0; done < size || writer.data_lines;)
        done +=
            armor_next_line(&writer, link.sent + done, size - done, link.lines[link.line_count++]);
}

static void receive(const char *text, size_t size)
{
    struct armor_packet packet;
    for (size_t i = 0; i < size; i++)
        if (armor_scan(&link.scanner, (u8)text[i], &packet))
            link.received_size +=
                armor_group_add(&link.group, &packet, link.received + link.received_size);
}

static void receive_text(const char *text)
{
    receive(text, strlen(text));
}

/* Also makes ready for the next log. */
static bool all_arrived(void)
{
    bool same =
        link.received_size == link.sent_size && !memcmp(link.sent, link.received, link.sent_size);
    link.scanner = (struct armor_scanner){0};
    link.group = (struct armor_group){0};
    link.received_size = 0;
    return same;
}

static bool arrives_without(u32 lost_lines)
{
    for (size_t i = 0; i < link.line_count; i++)
        if (!(lost_lines >> i & 1))
            receive(link.lines[i], ARMOR_LINE_LENGTH);
    return all_arrived();
}

static void every_four_lost_lines_are_repaired(void)
{
    send(ARMOR_MOST_DATA_LINES * ARMOR_LINE_BYTES - 5, 0);
    CHECK_EQUAL(link.line_count, GROUP_LINES);
    u32 failures = 0;
    for (u32 a = 0; a < GROUP_LINES; a++)
        for (u32 b = a; b < GROUP_LINES; b++)
            for (u32 c = b; c < GROUP_LINES; c++)
                for (u32 d = c; d < GROUP_LINES; d++)
                    failures += !arrives_without(1U << a | 1U << b | 1U << c | 1U << d);
    CHECK_EQUAL(failures, 0);
    CHECK(!arrives_without(0x1f));
}

static void short_groups_are_repaired(void)
{
    for (size_t size = 1; size <= 3 * ARMOR_LINE_BYTES; size += 11) {
        send(size, 0);
        for (u32 lost = 0; lost < 1U << link.line_count; lost++)
            CHECK_EQUAL(arrives_without(lost), __builtin_popcount(lost) <= ARMOR_PARITY_LINES);
    }
}

/* With no parity to hide a line that was not put together. */
static void split_lines_are_joined(void)
{
    static const char *const intrusions[] = {"[   12.345678] usb 1-1: new device\r\n",
                                             "eth0 link up\r\nrandom: crng init done\n",
                                             "\r\n",
                                             "\r\n[2027-01-02 10:00:00.123] ",
                                             "\033[0m\033[1;32m",
                                             "\033(B",
                                             "app: {\"up\":{1}}\r\n",
                                             "[ 1.0] watchdog\r\n10:00:01 "};
    send(ARMOR_LINE_BYTES, 0);
    for (size_t i = 0; i < LENGTH_OF(intrusions); i++) {
        for (size_t at = 1; at < ARMOR_LINE_LENGTH; at++) {
            receive_text("root@board:~# ");
            receive(link.lines[0], at);
            receive_text(intrusions[i]);
            receive(link.lines[0] + at, ARMOR_LINE_LENGTH - at);
            CHECK(all_arrived());
        }
    }
}

static void narrow_terminals_lose_nothing(void)
{
    send(ARMOR_LINE_BYTES, 0);
    for (size_t width = 10; width < ARMOR_LINE_LENGTH; width++) {
        for (size_t at = 0; at < ARMOR_LINE_LENGTH; at += width) {
            receive(link.lines[0] + at, MINIMUM(width, ARMOR_LINE_LENGTH - at));
            receive_text("\r\n");
        }
        CHECK(all_arrived());
    }
}

static void a_changed_digit_is_never_believed(void)
{
    send(ARMOR_LINE_BYTES, 0);
    for (size_t at = 1; at <= ARMOR_DIGITS; at++) {
        char line[ARMOR_LINE_LENGTH];
        memcpy(line, link.lines[0], sizeof line);
        line[at] = line[at] == 'A' ? 'B' : 'A';
        receive(line, sizeof line);
    }
    CHECK(!link.group.open);
    all_arrived();
}

static void repeated_lines_and_wrapping_numbers_are_harmless(void)
{
    send(sizeof link.sent, 0xfffa);
    for (size_t i = 0; i < link.line_count; i++) {
        receive(link.lines[i], ARMOR_LINE_LENGTH);
        receive(link.lines[i - random_below((u32)MINIMUM(i, 60) + 1)], ARMOR_LINE_LENGTH);
    }
    CHECK(all_arrived());
}

int main(void)
{
    RUN(every_four_lost_lines_are_repaired);
    RUN(short_groups_are_repaired);
    RUN(split_lines_are_joined);
    RUN(narrow_terminals_lose_nothing);
    RUN(a_changed_digit_is_never_believed);
    RUN(repeated_lines_and_wrapping_numbers_are_harmless);
    return check_status();
}
