#!/bin/sh
# programs.sh NAME SECONDS: runs one of the real programs that the benchmarks profile, over and over
# for about that long. It writes only in the current folder.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)

interpreter() {
    PYTHONPYCACHEPREFIX=$PWD/pycache /usr/bin/python3 -m compileall -q -f /usr/lib/python3*/email \
        /usr/lib/python3*/asyncio /usr/lib/python3*/xml
    /usr/bin/python3 -m tokenize /usr/lib/python3*/argparse.py
    /usr/bin/python3 -m ast /usr/lib/python3*/typing.py
    /usr/bin/python3 -m timeit -n 40 -r 1 -s 'import decimal, fractions, json, re' \
        'json.loads(json.dumps([re.sub("[1-5]+", "x", str(fractions.Fraction(i, 7) ** 3)) for i in range(9999)]))'
}

jit() {
    node -e '
        const tree = depth => depth ? { left: tree(depth - 1), right: tree(depth - 1) } : { leaf: "x" };
        const size = node => node.leaf ? 1 : size(node.left) + size(node.right);
        for (let round = 0; round < 60; round++) {
            const words = JSON.stringify(tree(14)).split(/[{}]/).map((word, at) => word + at % 977);
            console.log(size(JSON.parse(JSON.stringify(tree(15)))), new Set(words.sort()).size);
        }'
}

compiler() {
    printf '%s\n' '#include <iostream>' '#include <map>' '#include <regex>' \
        'int main(int, char **a) { std::map<std::string, std::regex> m; m[a[0]] = a[1];' \
        'std::cout << std::regex_match(a[2], m[a[0]]); }' | g++ -O2 -x c++ -c - -o regex.o
}

# As in a configure run or a package build: the processes last a few milliseconds each.
build() {
    for source in "$root"/core/*.c; do
        name=$(basename "$source" .c)
        sed 's/^ *//' "$source" | grep -v '^$' >"$name.c"
        cc -I"$root" -E "$name.c" | wc -l
        cc -I"$root" -c "$name.c" && ar rcs all.a "$name.o" && nm "$name.o" | sort | head -n 1
        echo "int ${name}_ready() { return 1; }" | g++ -x c++ -c - -o probe.o
        mkdir -p objects && cp "$name.o" objects && rm "$name.o" probe.o
    done
}

database() {
    sqlite3 :memory: '
        create table t as with recursive n(i) as (select 1 union all select i + 1 from n limit 400000)
            select i, hex(randomblob(8)) as word, abs(random()) % 1000 as kind from n;
        create index by_word on t(word);
        select count(*), avg(a.kind) from t a join t b on a.word = b.word group by a.kind % 7;
        update t set word = lower(word) where kind < 300;
        select sum(length(word)) from (select word from t order by kind, word);'
}

threads() {
    head -c 12000000 "$(command -v node)" | xz -T32 -2 --block-size=256KiB | wc -c
}

# Kept out of all tuning, as a check on it.
untuned() {
    for module in CPAN Pod::Simple Test::More Math::BigFloat; do
        perl -MO=Deparse "$(perl -M$module -e "print \$INC{'$module.pm' =~ s{::}{/}gr}")" 2>&1
    done
    perl -MMath::BigFloat -e 'print Math::BigFloat->bpi(700)'
}

end=$(($(date +%s) + $2))
while "$1" >/dev/null && [ "$(date +%s)" -lt "$end" ]; do :; done
