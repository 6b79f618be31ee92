# shellcheck shell=bash
# Bash completion for PROGRAM_NAME. The table is made from its --help.

_PROGRAM_NAME() {
    # Each command's options, after the word PROGRAM if it starts one.
    local -A commands=(
        # @COMMANDS@
    )
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local command=${COMP_WORDS[1]} at=2 name option options words=
    COMPREPLY=()

    if ((COMP_CWORD == 1)); then
        mapfile -t COMPREPLY < <(compgen -W "$(printf '%s\n' "${!commands[@]}" --help --version |
            cut -d ' ' -f 1 | sort -u)" -- "$current")
        return
    fi
    for name in "${!commands[@]}"; do
        if ((COMP_CWORD == 2)) && [[ $name == "$command "* ]]; then
            words=${name#* }
        elif [[ $name == "${COMP_WORDS[1]} ${COMP_WORDS[2]}" ]]; then
            command=$name at=3
        fi
    done
    options=" ${commands[${command:-none}]-} "

    # Bash parts --option=value into three words.
    [[ $current != = ]] || current=
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    for (( ; at < COMP_CWORD; at++)); do
        [[ ${COMP_WORDS[at]} != -- ]] || break
    done

    # With no reply, bash offers file names.
    if ((at < COMP_CWORD - 1)) || [[ $options == *" $previous=FILE "* ]]; then
        return
    elif [[ $options == *" $previous=DIR "* ]]; then
        compopt +o default -o dirnames 2>/dev/null
    elif [[ $options == *" $previous="* ]]; then
        compopt +o default 2>/dev/null
    elif [[ $current == -* ]]; then
        for option in ${options# PROGRAM} --help; do words+=" ${option%=*}"; done
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
    else
        mapfile -t COMPREPLY < <(
            compgen -W "$words" -- "$current"
            [[ $options != " PROGRAM"* || $current == */* ]] || compgen -c -- "$current"
        )
    fi
    return 0
}

complete -o default -F _PROGRAM_NAME PROGRAM_NAME
