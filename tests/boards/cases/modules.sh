# shellcheck shell=sh disable=SC2034
# The host lays a module out from its .ko as the board's kernel did, and reads the board's kallsyms.
MODULES='virtio_blk'
CHECKS='module_files_agree_with_the_kernel kallsyms_names_every_function'

prepare() {
    add_module "$SYSROOT" virtio_blk
}

on_board() {
    grep '^virtio_blk ' /proc/modules >module
    grep '\[virtio_blk\]' /proc/kallsyms >kallsyms
}

# A sample at the start of each of the module's functions; `wanted` gets their names.
sample_functions() {
    awk '$2 ~ /[tT]/ && $3 !~ /^[$.]/ && $3 !~ /_fini$/' "$OUT/kallsyms" >functions
    awk '{ print $3 }' functions >wanted
    [ "$(wc -l <wanted)" -ge 20 ] || fail "few functions in: $(cat "$OUT/kallsyms")"
    {
        awk '{ printf "module %s %x 0 - %s\n", $6, $2, $1 }' "$OUT/module"
        awk '{ print "inside", $1 }' functions
    } | sed "1i arch any" | "$TOOLS/place_samples" perflet.data
}

names_from() {
    "$HOST" script -F ip,sym -G "$@" | awk '{ print $2 }'
}

module_files_agree_with_the_kernel() {
    sample_functions
    [ "$BOARD" != s390x ] || sed -i 's/.*/[unknown]/' wanted # its loader's layout is refused
    names_from --sysroot "$SYSROOT" | diff wanted -
}

kallsyms_names_every_function() {
    sample_functions
    names_from --kallsyms "$OUT/kallsyms" | diff wanted -
}
