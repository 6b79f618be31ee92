#!/bin/sh
# embed.sh HTML CSS SCRIPT...: prints them as one page, in the form of a C array's elements.
# The scripts become one module, so they lose their imports and share their top-level names.
set -eu
export LC_ALL=C
html=$1 css=$2
shift 2
{
    sed -e "/<style>/r $css" "$html"
    echo '<script type="module">'
    sed -e '/^import .*;$/d' -e '/^import /,/;$/d' -e 's/^export //' "$@"
    echo '</script>'
} | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'
