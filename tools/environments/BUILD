# The environments that tests install for themselves.

exports_files(
    [
        "arm64.yml",
        "cmake.yml",
        "conda.yml",
        "wasm.yml",
    ],
    visibility = ["//tests:__subpackages__"],
)

filegroup(
    name = "pins",
    srcs = [
        "build.yml",
        "cuda.yml",
        "wasm.yml",
    ],
    visibility = ["//:__pkg__"],
)
