#!/bin/bash
# Fuzzes the parsers and the explanation with libFuzzer, under the address and behaviour sanitizers.
# usage: fuzz.sh DIR [SECONDS]    DIR keeps the program, the corpus and any input that fails.
set -euo pipefail
root=$(realpath -- "$(dirname -- "$0")/../../..")
mkdir -p -- "${1:?usage: fuzz.sh DIR [SECONDS]}/corpus"
cd -- "$1"

printf '#include "%s"\n' "$root"/core/{formats,reading}/*.cpp "$root"/core/link/{counters,port}.cpp \
    "$root"/core/base/{json,text}.cpp "$root"/core/diagnosis/limits.cpp "$root"/tests/core/reading/fuzz_target.cpp >all.cpp
clang++ -std=c++20 -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer,address,undefined \
    -fno-sanitize-recover=all -I"$root/core" all.cpp -lfmt -o fuzz
./fuzz -max_total_time="${2:-300}" -max_len=4096 -timeout=10 corpus "$root/tests/fixtures/tool-output"
