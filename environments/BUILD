# The environments that slow tests install for themselves.

exports_files(
    [
        "arm64.yml",
        "wasm.yml",
    ],
    visibility = ["//tests/sdk:__pkg__"],
)
