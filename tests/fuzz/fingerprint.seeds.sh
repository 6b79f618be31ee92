#!/bin/sh
# fingerprint.seeds.sh FOLDER: the same files as for the host's ELF reader.
exec sh tests/fuzz/elf.seeds.sh "$1"
