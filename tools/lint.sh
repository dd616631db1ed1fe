#!/usr/bin/env bash
# `./zimo lint [--fix] [FILES]` and `./zimo format [FILES]`. FILES may name
# folders; without any, every file that Git does not ignore is taken.
set -euo pipefail

ROOT="$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")"
readonly ROOT
source "${ROOT}/tools/environments.sh"
source "${ROOT}/tools/bazel.sh"
source "${ROOT}/tools/node.sh"

readonly mode="$1"
fix=false
paths=()
for argument in "${@:2}"; do
  if [[ "${argument}" == --fix ]]; then
    fix=true
  else
    [[ -e "${argument}" ]] || die "${mode}: no such file: ${argument}"
    paths+=("$(realpath -- "${argument}")")
  fi
done

cd "${ROOT}"
git=(git -c core.quotePath=false)
if [[ ! -e .git ]]; then
  # An unpacked archive borrows an empty repository, to apply .gitignore.
  git init --quiet --bare "${STATE}/git"
  git+=(--git-dir="${STATE}/git" --work-tree=.)
fi
listing="$("${git[@]}" ls-files --cached --others --exclude-standard \
  -- "${paths[@]}")"
lint_prefix="$(environment lint)"
PATH="${lint_prefix}/bin:${PATH}"
export RUFF_CACHE_DIR="${STATE}/ruff"

clang=() tidy=() starlark=() shell=() python=() typed=()
web=() scripts=() page=()
while IFS= read -r file; do
  [[ -f "${file}" ]] || continue
  case "/${file}" in
    *.cc) clang+=("${file}") tidy+=("${file}") ;;
    *.h)
      clang+=("${file}")
      # A full run sees each header through the sources that include it.
      ((${#paths[@]} == 0)) || tidy+=("${file}")
      ;;
    *.c | *.proto) clang+=("${file}") ;;
    */BUILD | *.BUILD | /WORKSPACE | *.bzl) starlark+=("${file}") ;;
    *.sh | /zimo | /.ci/run) shell+=("${file}") ;;
    /tests/*.py) python+=("${file}") ;;
    *.py | *.pyi) python+=("${file}") typed+=("${file}") ;;
    /web/page/*.js) web+=("${file}") scripts+=("${file}") page+=("${file}") ;;
    /web/*.js | /tests/web/*.mjs | /sdk/npm/*.js) web+=("${file}") scripts+=("${file}") ;;
    /web/*.css | /web/*.html | *.ts | *.mts) web+=("${file}") ;;
  esac
done <<<"${listing}"
((${#web[@]} == 0)) || use_node_tools

# Bazel 7 has the C++ rules built in, so nothing needs to load them.
warnings=--warnings=-native-cc-binary,-native-cc-library,-native-cc-test
warnings+=,-native-cc-toolchain,-native-sh-test,-native-sh-binary
warnings+=,-native-cc-info

failures=()

# Runs the command $2... on the array of files named $1, unless it is empty.
check() {
  local -n files="$1"
  ((${#files[@]} == 0)) || "${@:2}" "${files[@]}" || failures+=("$2")
}

# Prints a line for each set of files that clang-tidy may read as one. In a full
# run that is a folder's sources, but for programs.
tidy_groups() {
  local file group
  local -A groups=()
  for file in "$@"; do
    group="${file%/*}"
    if ((${#paths[@]} > 0)) || [[ "${fix}" == true ]] ||
      grep -q '^int main(' "${file}"; then
      group="${file}"
    fi
    groups["${group}"]+=" ${file@Q}"
  done
  printf '%s\n' "${groups[@]}"
}

clang_tidy() {
  local prefix generators generated jobs
  prefix="$(environment build)" || return 1
  # Sources include generated headers, which have to exist first.
  generators="$(run_bazel query --noshow_progress 'kind(genrule, //...)')" ||
    return 1
  if [[ -n "${generators}" ]]; then
    mapfile -t generators <<<"${generators}"
    run_bazel build --noshow_progress --ui_event_filters=-info \
      --show_result=0 "${generators[@]}" || return 1
  fi
  generated="$(run_bazel info --ui_event_filters=-info bazel-bin)" || return 1
  # What third_party/python.BUILD adds for the Python module.
  local -x CPLUS_INCLUDE_PATH="${prefix}/include/python3.11"
  CPLUS_INCLUDE_PATH+=":${prefix}/lib/python3.11/site-packages/nanobind/include"
  jobs="$(nproc)"
  # Two runs at once could both rewrite a header that they share.
  [[ "${fix}" == false ]] || jobs=1
  tidy_groups "$@" | xargs -L 1 -P "${jobs}" \
    tools/tidy_files.sh "${prefix}" "${generated}" "${CACHE}/tidy" "${fix}"
}

check_types() {
  local prefix
  prefix="$(environment build)" || return 1
  mypy --strict --cache-dir="${STATE}/mypy" \
    --python-executable="${prefix}/bin/python" "$@"
}

# The page's modules are checked as one program, whichever are named.
check_page_types() {
  tsc --project web
}

if [[ "${fix}" == true ]]; then
  check scripts eslint --config web/eslint.config.js --fix
  check starlark buildifier --lint=fix "${warnings}"
  check python ruff check --quiet --fix-only
fi
if [[ "${mode}" == format || "${fix}" == true ]]; then
  check clang clang-format -i
  check starlark buildifier
  check python ruff format --quiet
  check web prettier --log-level=warn --write
fi
if [[ "${mode}" == lint ]]; then
  check clang clang-format --dry-run --Werror
  check starlark buildifier --mode=check --lint=warn "${warnings}"
  check shell shellcheck --external-sources
  check python ruff format --quiet --diff
  check python ruff check --quiet
  check typed check_types
  check web prettier --log-level=warn --check
  check scripts eslint --config web/eslint.config.js
  check page check_page_types
  check tidy clang_tidy
fi

((${#failures[@]} == 0)) || die "${mode} failed: ${failures[*]}"
[[ "${mode}" == format ]] || echo "Lint found nothing."
