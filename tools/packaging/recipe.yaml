# The conda package. Bazel has built its files, and package.py has laid them out.

package:
  name: zimo
  version: ${{ env.get("ZIMO_VERSION") }}

build:
  string: py311_0
  script: cp -a "${{ env.get("ZIMO_STAGE") }}/." "${PREFIX}"
  dynamic_linking:
    binary_relocation: false
  python:
    skip_pyc_compilation: ["**/*.py"]

requirements:
  # The compiled libraries are those of tools/environments/build.yml.
  run:
    - __glibc >=2.28
    - gymnasium >=1.1
    - icu 78.*
    - libabseil 20260526.*
    - libarchive >=3.8.7,<3.9
    - libboost 1.91.*
    - libgcc >=15
    - libprotobuf 7.35.1.*
    - libstdcxx >=15
    - libzlib >=1.3
    - numpy >=1.26
    - prometheus-cpp 1.3.*
    - python 3.11.*
    - python_abi 3.11.* *_cp311
    - pytorch >=2.10

about:
  summary: ${{ env.get("ZIMO_SUMMARY") }}
