# The compiler and every library that the build and the tests use.
channels:
  - conda-forge
dependencies:
  - benchmark=1.9.5
  - cli11=2.7.2
  - gmock=1.17.0
  - gtest=1.17.0
  - gxx_linux-64=15
  - gymnasium=1.2.3
  - icu=78.3
  - indicators=2.3
  - libabseil=20260526.0
  # The build without LZO, whose licence would bind the wheel that bundles it.
  - libarchive=3.8.7=lgpl*
  - libboost-devel=1.91.0
  - libprotobuf=7.35.1
  - nanobind=2.12.0
  - nlohmann_json=3.12.0
  - numpy=2.4.6
  - onnx=1.22.0
  - onnxruntime=1.26.0
  - pip=26.2.1
  - prometheus-cpp=1.3.0
  - prometheus_client=0.26.0
  - pytest=9.1.1
  - python=3.11
  - pytorch=2.13.0=cpu_mkl*
  - safetensors=0.8.0
  # An old glibc, so that what is built here loads on older servers.
  - sysroot_linux-64=2.28
  - tensorboard=2.20.0
  - zlib=1.3.2
