#!/usr/bin/env bash
# `./zimo wasm [--out DIR]`: builds the npm package from an exported SDK's
# sources, and prints its path. ZIMO_PROGRAM names a `zimo` that is built.
set -euo pipefail

ROOT="$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")"
readonly ROOT
source "${ROOT}/tools/environments.sh"

if (($# != 0)) && ! [[ $# == 2 && "$1" == --out ]]; then
  echo "usage: ./zimo wasm [--out DIR]" >&2
  exit 2
fi
readonly out="${2:-${ROOT}/dist}" zimo="${ZIMO_PROGRAM:-${ROOT}/zimo}"
mkdir -p "${out}"
work="$(mktemp -d)"
trap 'rm -rf "${work}"' EXIT
readonly package="${work}/package"

mkdir -p "${package}/bots"
cp "${ROOT}"/sdk/npm/* "${package}"
cp "${ROOT}"/models/*.zimo "${package}/bots"
"${zimo}" export --out "${work}/sdk" >/dev/null
version="$(sed -n 's/^Version: //p' "${work}/sdk/lib/pkgconfig/zimo.pc")"
sed -i "s/\"0.0.0\"/\"${version}\"/" "${package}/package.json"

prefix="$(environment wasm)"
export PATH="${prefix}/bin:${PATH}"
# Linking at -O1 leaves out wasm-opt: conda-forge's is too old for its own
# Emscripten. The compiler's -O2 makes a smaller module than CMake's -O3.
{
  emcmake cmake -G Ninja -S "${work}/sdk" -B "${work}/build" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16 \
    -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" -DCMAKE_EXE_LINKER_FLAGS_RELEASE=-O1
  cmake --build "${work}/build" --parallel "${ZIMO_JOBS:-$(nproc)}"
} >&2
cp "${work}"/build/zimo_wasm.{js,wasm} "${package}"
python -B "${ROOT}/tools/packaging/notices.py" "${prefix}" emscripten \
  nlohmann_json >"${package}/THIRD_PARTY_NOTICES.txt"
echo "${out}/$(npm pack --silent --offline --cache "${work}/npm" \
  --pack-destination "$(realpath "${out}")" "${package}")"
