# What `./zimo package` and an install from source need, besides the build.
channels:
  - conda-forge
dependencies:
  - auditwheel=6.6.0
  - patchelf=0.19.2
  - rattler-build=0.63.0
  - wheel=0.48.0
