# Emscripten and Node, for the WebAssembly package. Installed only on demand.
channels:
  - conda-forge
dependencies:
  - cmake=4
  - emscripten=4.0.9
  - ninja=1
  # Only for its licence. The SDK brings its own copy of the code.
  - nlohmann_json=3.12.0
  - nodejs=22
  - typescript=5
