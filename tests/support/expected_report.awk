# What `report -t , --fields KEYS,FIGURES` must print for a list of samples, worked out sample by
# sample and frame by frame, in no order. FIGURES are children, self, their kernel and user parts,
# samples and period. Variables: keys; events (those with a column, "0" by default); the filters
# comms, pids, tids, cpus, dsos, symbols (lists), start and stop (microseconds); relative;
# max_stack; self_only. With `paths` set to caller or callee it prints each entry's call paths.
function within(list, item) {
    return list == "" || index("," list ",", "," item ",")
}

function plain(name) {
    gsub(/#[0-9]/, "", name)
    return name
}

function dso_name(at) {
    return file[at] == "kernel" ? "[kernel.kallsyms]" : file[at]
}

# What follows a '#' or an '@' keeps entries apart, but is not printed.
function key_text(key, at) {
    if (key == "comm") return $6
    if (key == "pid") return $4 ":" process[$4]
    if (key == "tid") return $5 ":" $6
    if (key == "cpu") return sprintf("%03d", $3)
    if (key == "socket") return sprintf("%03d", int($3 / 2))
    if (key == "time") return sprintf("%.6f", int($2 / 100000) / 10)
    if (key == "dso") return dso_name(at)
    return (file[at] == "kernel" ? "[k] " : "[.] ") name[at] "@" file[at]
}

function entry_at(at, text, k) {
    if (!within(dsos, dso_name(at)) || !within(symbols, plain(name[at]))) return ""
    for (k = 1; k <= key_count; k++) text = text key_text(key[k], at) ","
    return text
}

function add_path(entry, from, to, text, at, step) {
    step = paths == "caller" ? 1 : -1
    for (at = from; at != to + step; at += step)
        text = text (at == from ? "" : ";") (at < first ? "[cut short]" : name[at] "@" file[at])
    path_period[entry "\t" text] += $7
}

function count_paths(at, entry, seen) {
    if (paths == "callee") {
        for (at = last; at >= (self_only ? last : first); at--)
            if (!seen[entry = entry_at(at)]++) add_path(entry, at, first - cut)
        return
    }
    seen[entry = entry_at(last)]++
    add_path(entry, first - cut, last)
    for (at = first; at < last && !self_only; at++)
        if (!seen[entry = entry_at(at)]++) add_path(entry, at, last)
}

function add(entry, figure, value) {
    sum[entry, figure, $1] += value
    if (figure !~ /samples/) sum[entry, figure (file[last] == "kernel" ? "_sys" : "_usr"), $1] += value
}

function figures(entry, figure, percent, text, e, value) {
    for (e = 1; e <= event_count; e++) {
        value = sum[entry, figure, event[e]]
        if (percent) value = sprintf("%.2f%%", whole[event[e]] ? 100 * value / whole[event[e]] : 0)
        text = text (e > 1 ? " " : "") (percent ? value : sprintf("%.0f", value))
    }
    return text
}

function shown(text) {
    gsub(/@[^,;]*/, "", text)
    return plain(text)
}

BEGIN {
    key_count = split(keys, key, ",")
    event_count = split(events = events == "" ? "0" : events, event, ",")
}

$4 == $5 { process[$4] = $6 }

within(events, $1) && within(cpus, $3) && $2 >= start + 0 && (stop == "" || $2 <= stop + 0) {
    if (!relative) whole[$1] += $7
    if (!within(comms, $6) || !within(pids, $4) || !within(tids, $5)) next
    last = split($8, frame, ";")
    cut = frame[1] == "cut"
    first = max_stack && last - max_stack >= 1 + cut ? last - max_stack + 1 : 1 + cut
    for (at = first; at <= last; at++) {
        split(frame[at], part, /[:+]/)
        file[at] = part[1]
        name[at] = part[2]
    }
    if (paths) count_paths()
    split("", counted)
    any = 0
    for (at = self_only ? last : first; at <= last; at++) {
        if ((entry = entry_at(at)) == "") continue
        any = entries[entry] = 1
        if (!counted[entry]++) add(entry, "total", $7)
    }
    if (entry != "") {
        add(entry, "self", $7)
        add(entry, "samples", 1)
    }
    if (relative && any) whole[$1] += $7
}

END {
    for (path in path_period) {
        split(path, part, "\t")
        print shown(part[1]), path_period[path], shown(part[2])
    }
    if (paths) exit
    for (entry in entries) {
        text = shown(entry)
        if (!self_only)
            text = text figures(entry, "total", 1) "," figures(entry, "total_sys", 1) "," \
                figures(entry, "total_usr", 1) ","
        print text figures(entry, "self", 1) "," figures(entry, "self_sys", 1) "," \
            figures(entry, "self_usr", 1) "," figures(entry, "samples") "," figures(entry, "self")
    }
}
