#!/usr/bin/env bash
# A checkout's `zimo-torch`: builds the library of training/torch/, and prints
# what the trainer is to load. That is the build's own PyTorch, or with
# ZIMO_CUDA=1 that of tools/environments/cuda.yml.
set -euo pipefail

ROOT="$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")"
readonly ROOT
source "${ROOT}/tools/environments.sh"
source "${ROOT}/tools/bazel.sh"

if [[ "${ZIMO_CUDA:-0}" == 0 ]]; then
  update_programs libzimo_torch.so
  echo "${PROGRAMS}/libzimo_torch.so"
  exit
fi

cuda="$(environment cuda)"
run_bazel build --show_result=0 //python:torch_site </dev/null >&2
site="$(run_bazel info bazel-bin)/python/torch_site"
CXX="$(printf %q "$(environment build)/bin/x86_64-conda-linux-gnu-g++")" \
  exec "${cuda}/bin/python" "${site}/zimo_torch.py"
