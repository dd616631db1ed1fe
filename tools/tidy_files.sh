#!/usr/bin/env bash
# Runs clang-tidy for lint.sh, unless the files and the headers that they include
# have passed before. Several files are first tried as one, which reads their
# headers only once. If that finds anything, each is checked alone.
# Usage: tidy_files.sh BUILD_PREFIX GENERATED_ROOT CACHE_FOLDER FIX FILE...
set -euo pipefail

readonly prefix="$1" generated="$2" passed="$3" fix="$4" files=("${@:5}")
readonly target=x86_64-conda-linux-gnu

# As third_party/conda.BUILD compiles, but with assertions left in to check.
readonly flags=(
  -x c++ -std=c++20 -march=x86-64-v2
  -DPROTOBUF_USE_DLLS
  -iquote .
  -isystem "${prefix}/include"
  -isystem "${prefix}/include/torch/csrc/api/include"
)

compile() {
  "${prefix}/bin/${target}-g++" "${flags[@]}" -iquote "${generated}" "$@"
}

# Users' own builds compile the game and the bots a file at a time, so each of
# those must include all that it needs.
stand_alone() {
  [[ ! "${files[0]}" =~ ^(base|env|agents|sdk/c_api)/ ]] ||
    compile -fsyntax-only "${files[@]}"
}

# Checks the file $1, whose text stands for those named $2.
tidy() {
  local key report options=(--quiet --config-file=.clang-tidy)
  key="$(
    {
      echo "${prefix} $2 $(command -v clang-tidy)"
      cat .clang-tidy "${BASH_SOURCE[0]}"
      compile -MM -MT '' "$1" | tr -d ':\134' | xargs cat
    } | sha256sum | cut -d ' ' -f 1
  )" || return 1
  [[ ! -e "${passed}/${key}" ]] || return 0
  [[ "${fix}" == false ]] || options+=(--fix)
  if ! report="$(clang-tidy "${options[@]}" "$1" -- "${flags[@]}" \
    -isystem "${generated}" --target="${target}" --gcc-toolchain="${prefix}" \
    --sysroot="${prefix}/${target}/sysroot" 2>&1)"; then
    echo "${report}"
    return 1
  fi
  [[ "$1" == "$2" ]] || stand_alone || return 1
  mkdir -p "${passed}"
  touch "${passed}/${key}"
}

if ((${#files[@]} > 1)); then
  joined="$(mktemp --suffix=.cc)"
  trap 'rm -f "${joined}"' EXIT
  # The texts, and not includes, since some checks look only at the main file.
  # Undefining any macro restarts the check for repeated includes.
  sed --separate '1i #undef ZIMO_NEXT_FILE' "${files[@]}" >"${joined}"
  ! together="$(tidy "${joined}" "${files[*]}" 2>&1)" || exit 0
fi

status=0
for file in "${files[@]}"; do
  tidy "${file}" "${file}" || status=1
done
if ((status == 0 && ${#files[@]} > 1)); then
  echo "These pass only one at a time, which is slow: ${files[*]}"
  echo "${together}" | grep -m 3 'error: ' || true
fi
exit "${status}"
