#!/usr/bin/env bash
# The commands that start by building the Python package:
#
#   python [ARGS]             runs Python with the package on its path
#   package [--out DIR]       makes the conda package and the wheel
#   pack-trainer [--out DIR]  packs the programs, for a machine with a GPU
#   wheel DIR PYTHON          makes a wheel for that Python, for the pip backend
set -euo pipefail

ROOT="$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")"
readonly ROOT
source "${ROOT}/tools/environments.sh"
source "${ROOT}/tools/bazel.sh"

# Builds the package with the startup options $1..., and prints its folder.
build_site() {
  run_bazel "$@" build --show_result=0 --noshow_progress \
    --experimental_convenience_symlinks=ignore //python:site </dev/null >&2 ||
    die "the build failed"
  echo "$(run_bazel "$@" info --ui_event_filters=-info bazel-bin)/python/site"
}

# Runs tools/packaging/package.py with the Python $1.
run_packaging() {
  local tools
  tools="$(environment package)"
  PATH="${tools}/bin:${PATH}" "$1" -B "${ROOT}/tools/packaging/package.py" \
    --build-prefix "${prefix}" "${@:2}"
}

prefix="$(environment build)"
case "$1" in
  python)
    site="$(build_site)"
    export PYTHONPATH="${site}${PYTHONPATH:+:${PYTHONPATH}}"
    export PATH="${site}/zimo/bin:${prefix}/bin:${PATH}"
    # The site's programs are links, and do not lie beside its script.
    export ZIMO_TORCH_LIBRARIES="${site}/zimo/lib/libzimo_torch.so"
    export PYTHONPYCACHEPREFIX="${STATE}/pycache"
    exec "${prefix}/bin/python" "${@:2}"
    ;;
  package | pack-trainer)
    (($# == 1)) || [[ $# == 3 && "$2" == --out ]] || {
      echo "usage: ./zimo $1 [--out DIR]" >&2
      exit 2
    }
    site="$(build_site)"
    run_packaging "${prefix}/bin/python" "$1" --site "${site}" \
      --out "${3:-${ROOT}/dist}"
    ;;
  wheel)
    # pip's checkout is temporary, so no server or output may outlive it.
    scratch="$(mktemp -d)"
    trap 'chmod -R u+w "${scratch}"; rm -rf "${scratch}"' EXIT
    site="$(build_site --batch --output_base="${scratch}")"
    run_packaging "$3" wheel --site "${site}" --out "$2"
    ;;
esac
