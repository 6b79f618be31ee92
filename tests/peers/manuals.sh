#!/bin/sh
# The man pages against mandoc, and the completion in bash.
. tests/lib.sh

make -s manuals BUILD="${BUILD#"$ROOT"/}" || exit

# completions PROGRAM WORD...: what bash offers for the last word.
completions() {
    # shellcheck disable=SC2016
    bash -c '. "$0/$1.bash"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); "_$1"; echo "${COMPREPLY[*]}"' \
        "$BUILD" "$@"
}

the_pages_are_clean_and_hold_every_line_of_help() {
    need mandoc
    for program in "$PERFLET" "$HOST"; do
        page=$BUILD/${program##*/}.1
        mandoc -T lint -W warning "$page"
        mandoc -T ascii -O width=900 "$page" | sed 's/.\x08//g' | tr -s ' \n' ' ' >text
        expect_match text "$("$PERFLET" --version)"
        "$program" --help | sed -n 's/^  \([a-z]*\( [a-z][a-z]*\)\{0,1\}\)  .*/\1/p' >commands
        expect_match commands '^stat re'
        while read -r command; do
            # shellcheck disable=SC2086
            "$program" $command --help | sed "s/^Usage: [^ ]*//" | tr -s ' ' >lines
            while read -r line; do grep -qiF -e "$line" text || fail "not in $page: $line"; done <lines
        done <commands
    done
}

bash_completes_commands_and_their_own_options() {
    need bash
    expect_equal "$(completions perflet s)" "stat syscalls"
    expect_equal "$(completions perflet-host stat '')" report
    expect_equal "$(completions perflet record --switch-)" "--switch-output --switch-max-files"
    expect_equal "$(completions perflet stat record --arm)" --armor
    expect_equal "$(completions perflet stat --arm)" ""
    expect_equal "$(completions perflet-host report -i x --sysr)" --sysroot
    expect_equal "$(completions perflet unknown --x)" ""
}

bash_leaves_values_and_the_workload_alone() {
    need bash
    expect_equal "$(completions perflet record -o --)" ""
    expect_equal "$(completions perflet record --freq = sleep)" ""
    completions perflet record -g -- slee >offered
    expect_match offered '(^| )sleep( |$)'
    expect_equal "$(completions perflet record -- ls --al)" ""
}

run_cases the_pages_are_clean_and_hold_every_line_of_help \
    bash_completes_commands_and_their_own_options bash_leaves_values_and_the_workload_alone
