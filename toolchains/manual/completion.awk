# Reads what help.sh prints, then completion.bash, whose tables it fills in.

BEGIN { FS = "\t" }

NR == FNR && $1 == "command" { names[++count] = $2; operands[count] = $3 }

# "-o, --output=FILE" gives "-o=FILE --output=FILE". An optional value is not asked for.
NR == FNR && $1 == "option" {
    sub(/\[.*/, "", $2)
    value = match($2, /=.*/) ? substr($2, RSTART) : ""
    sub(/, /, value " ", $2)
    options[count] = options[count] " " $2
}
NR == FNR { next }

/# @COMMANDS@/ {
    for (i = 1; i <= count; i++)
        printf "        ['%s']='%s%s'\n", names[i], (operands[i] ~ /PROGRAM/ ? "PROGRAM" : ""), options[i]
    next
}
{ gsub(/PROGRAM_NAME/, program); print }
