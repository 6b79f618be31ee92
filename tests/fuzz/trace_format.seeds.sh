#!/bin/sh
cat >"$1/example" <<'END'
	field:char comm[4];	offset:4;	size:4;	signed:0;
	field:__data_loc char[] path;	offset:16;	size:4;	signed:0;
	field:long n;	offset:20;	size:4;	signed:1;
print fmt: "%-*s %s %lx %pI6 %s %s %s %c", 3, REC->comm, __get_str(path), (u8)REC->comm[1] << 2, REC->comm, REC->n ? __print_flags(REC->n, "|", { 1, "S" }) : "R", __print_hex(REC->comm, 4), __print_array(REC->comm, 2, 2), 'x'
END
