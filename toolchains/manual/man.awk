# Reads what help.sh prints, then a page in which @COMMANDS@ and @VERSION@ are to be filled in.

function roff(text,    at, letter, escaped) {
    for (at = 1; at <= length(text); at++) {
        letter = substr(text, at, 1)
        escaped = escaped (letter in ESCAPES ? ESCAPES[letter] : letter)
    }
    return "\\&" escaped
}

BEGIN {
    FS = "\t"
    ESCAPES["\\"] = "\\e"
    ESCAPES["-"] = "\\-"
    ESCAPES["'"] = "\\(aq"
}

NR == FNR && $1 == "command" {
    commands = commands ".SS \"" $2 " [OPTION]..." ($3 == "" ? "" : " " roff($3)) "\"\n"
    commands = commands roff(toupper(substr($4, 1, 1)) substr($4, 2)) ".\n"
}
NR == FNR && $1 == "option" { commands = commands ".TP\n.B " roff($2) "\n" roff($3) "\n" }
NR == FNR { next }

$0 == "@COMMANDS@" { printf "%s", commands; next }
{ sub(/@VERSION@/, version); print }
