#!/usr/bin/env bash
# `./zimo test-browser [ARGS]`: plays in headless Chromium, and ends with a
# count of the cases. ARGS go to `node --test`.
set -euo pipefail

ROOT="$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")"
readonly ROOT
source "${ROOT}/tools/environments.sh"
source "${ROOT}/tools/bazel.sh"
source "${ROOT}/tools/node.sh"

find_chromium() {
  local name
  for name in chromium chromium-browser google-chrome; do
    ! command -v "${name}" || return 0
  done
  return 1
}

# conda-forge has no Chromium, so it comes from the system's packages.
install_chromium() {
  if ((EUID != 0)) || ! command -v apt-get >/dev/null; then
    die "found no Chromium. Install it (on Debian: sudo apt-get install
chromium), or set ZIMO_CHROMIUM to the path of Chromium or Chrome."
  fi
  echo "zimo: installing Chromium with apt-get (once)"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends chromium
}

if [[ -z "${ZIMO_CHROMIUM:-}" ]]; then
  find_chromium >/dev/null || install_chromium </dev/null >&2
  ZIMO_CHROMIUM="$(find_chromium)"
fi
use_node_tools
update_programs zimo
export ZIMO_CHROMIUM ZIMO_PROGRAM="${PROGRAMS}/zimo"

log="$(mktemp)"
trap 'rm -f "${log}"' EXIT
status=0
node --test --test-concurrency=1 \
  --test-reporter=spec --test-reporter-destination=stdout \
  --test-reporter=tap --test-reporter-destination="${log}" \
  "$@" "${ROOT}"/tests/web/browser/*_test.mjs || status=1
awk -v status="${status}" '
  /^# pass / { passed = $3 }
  /^# (fail|cancelled) / { failed += $3 }
  END {
    if (status != 0 && failed == 0) failed = 1
    printf "%d passed, %d failed\n", passed, failed
  }' "${log}"
exit "${status}"
