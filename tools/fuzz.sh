#!/usr/bin/env bash
# `./zimo fuzz [TARGETS] [-FLAGS]`: fuzzes each target of tests/fuzz/targets.cc
# in turn. FLAGS go to libFuzzer. The corpus and any finding are kept in the
# cache folder, and a later run goes on from them.
set -euo pipefail

ROOT="$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")"
readonly ROOT
source "${ROOT}/tools/environments.sh"
source "${ROOT}/tools/bazel.sh"

targets=()
flags=(-max_total_time=600 -max_len=16384 -timeout=20 -print_final_stats=1)
for argument in "$@"; do
  case "${argument}" in
    -*) flags+=("${argument}") ;;
    *) targets+=("${argument}") ;;
  esac
done

ZIMO_CLANG_PREFIX="$(environment fuzz)"
export ZIMO_CLANG_PREFIX
run_bazel build --config=fuzz --show_result=0 //tests/fuzz:fuzzer
built="$(run_bazel info --config=fuzz bazel-bin)"
readonly fuzzer="${built}/tests/fuzz/fuzzer"
((${#targets[@]} > 0)) || mapfile -t targets < <("${fuzzer}")

# The prebuilt Protobuf grows its containers without telling the sanitizer.
export ASAN_OPTIONS=detect_container_overflow=0 UBSAN_OPTIONS=print_stacktrace=1
export ASAN_SYMBOLIZER_PATH="${ZIMO_CLANG_PREFIX}/bin/llvm-symbolizer-22"
for target in "${targets[@]}"; do
  "${fuzzer}" "${target}" "${CACHE}/fuzz/${target}" "${flags[@]}" \
    -artifact_prefix="${CACHE}/fuzz/${target}-"
done
