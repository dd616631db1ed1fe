#!/usr/bin/env bash
# Runs pytest inside a Bazel test (see pytest.bzl).
set -euo pipefail

export PATH="${PWD}/python/site/zimo/bin:${ZIMO_BUILD_PREFIX}/bin:${PATH}"
export PYTHONPATH="${PWD}/python/site"
export PYTHONDONTWRITEBYTECODE=1 PYTHONNOUSERSITE=1
# -P keeps the current folder, with its own python/ and tests/, off the path.
exec python -P -m pytest -p no:cacheprovider --quiet --tb=short --rootdir=. \
  --basetemp="${TEST_TMPDIR}/pytest" --junitxml="${XML_OUTPUT_FILE}" \
  -k "${TESTBRIDGE_TEST_ONLY:-}" "$@"
