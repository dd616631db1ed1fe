#!/usr/bin/env bash
# Runs the build environment's Python, for a Bazel target that sets
# ZIMO_BUILD_PREFIX. Under `bazel test`, the arguments go to pytest.
set -euo pipefail

export PYTHONDONTWRITEBYTECODE=1 PYTHONNOUSERSITE=1
readonly python="${ZIMO_BUILD_PREFIX}/bin/python"
[[ -n "${XML_OUTPUT_FILE:-}" ]] || exec "${python}" "$@"
exec "${python}" -m pytest -p no:cacheprovider --quiet --rootdir=. \
  --basetemp="${TEST_TMPDIR}/pytest" --junitxml="${XML_OUTPUT_FILE}" \
  -o junit_family=xunit1 -k "${TESTBRIDGE_TEST_ONLY:-}" "$@"
