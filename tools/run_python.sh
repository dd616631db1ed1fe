#!/usr/bin/env bash
# Runs the build environment's Python, for a Bazel target that sets
# ZIMO_BUILD_PREFIX. Under `bazel test`, the arguments go to pytest.
set -euo pipefail

export PYTHONDONTWRITEBYTECODE=1 PYTHONNOUSERSITE=1
if [[ -d python/site ]]; then
  export PATH="${PWD}/python/site/zimo/bin:${ZIMO_BUILD_PREFIX}/bin:${PATH}"
  export PYTHONPATH="${PWD}/python/site"
  export ZIMO_TORCH_LIBRARIES="${PYTHONPATH}/zimo/lib/libzimo_torch.so"
fi
readonly python="${ZIMO_BUILD_PREFIX}/bin/python"
[[ -n "${XML_OUTPUT_FILE:-}" ]] || exec "${python}" "$@"
exec "${python}" -m pytest -p no:cacheprovider --quiet --tb=short --rootdir=. \
  --basetemp="${TEST_TMPDIR}/pytest" --junitxml="${XML_OUTPUT_FILE}" \
  -o junit_family=xunit1 -k "${TESTBRIDGE_TEST_ONLY:-}" "$@"
