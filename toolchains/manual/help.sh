#!/bin/sh
# help.sh PROGRAM: its --help for every command, as lines of fields parted by tabs:
#   command  NAME  OPERANDS  SUMMARY
#   option   SPELLINGS  DESCRIPTION
set -eu
commands=$("$1" --help)
helps=$(echo "$commands" | awk -F '  +' '/^  / { print $2 }' | while read -r command; do
    # shellcheck disable=SC2086
    "$1" $command --help
done)

printf '%s\n' "$helps" | awk -v OFS='\t' '
    /^Usage: / {
        sub(/^Usage: [^ ]* /, "")
        split($0, usage, / \[OPTION\]\.\.\. ?/)
        getline
        print "command", usage[1], usage[2], $0
    }
    /^  -/ {
        sub(/^  /, "")
        sub(/  +/, "\t")
        print "option", $0
    }'
