# A PyTorch for CUDA, which a checkout's trainer loads when ZIMO_CUDA=1. It has
# no compiler and none of our libraries, so CUDA's pins never meet the build's.
channels:
  - conda-forge
dependencies:
  - python=3.13
  - pytorch=2.10.0=cuda*_mkl*
