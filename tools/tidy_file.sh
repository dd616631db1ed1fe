#!/usr/bin/env bash
# Runs clang-tidy on one file for lint.sh, unless the file and the headers it
# includes have passed before.
# Usage: tidy_file.sh BUILD_PREFIX GENERATED_ROOT CACHE_FOLDER FIX FILE
set -euo pipefail

readonly prefix="$1" generated="$2" passed="$3" fix="$4" file="$5"
readonly target=x86_64-conda-linux-gnu

# As third_party/conda.BUILD compiles, but with assertions left in to check.
readonly flags=(
  -x c++ -std=c++20 -march=x86-64-v2
  -DPROTOBUF_USE_DLLS
  -iquote .
  -isystem "${prefix}/include"
  -isystem "${prefix}/include/torch/csrc/api/include"
)

key="$(
  {
    echo "${prefix} ${file} $(command -v clang-tidy)"
    cat .clang-tidy "${BASH_SOURCE[0]}"
    "${prefix}/bin/${target}-g++" "${flags[@]}" -iquote "${generated}" \
      -MM -MT '' "${file}" | tr -d ':\134' | xargs cat
  } | sha256sum | cut -d ' ' -f 1
)"
[[ ! -e "${passed}/${key}" ]] || exit 0

options=(--quiet)
[[ "${fix}" == false ]] || options+=(--fix)
if ! report="$(clang-tidy "${options[@]}" "${file}" -- "${flags[@]}" \
  -isystem "${generated}" --target="${target}" --gcc-toolchain="${prefix}" \
  --sysroot="${prefix}/${target}/sysroot" 2>&1)"; then
  echo "${report}"
  exit 1
fi
mkdir -p "${passed}"
touch "${passed}/${key}"
