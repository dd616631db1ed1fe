#!/usr/bin/env bash
# A checkout's `zimo-torch`: builds the library of training/torch/ for the
# pinned PyTorch, and prints its path.
set -euo pipefail

ROOT="$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")"
readonly ROOT
source "${ROOT}/tools/environments.sh"
source "${ROOT}/tools/bazel.sh"

update_programs libzimo_torch.so
echo "${PROGRAMS}/libzimo_torch.so"
