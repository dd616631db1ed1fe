exports_files([
    "browsers.sh",
    "embed.sh",
    "environments.sh",
    "measure_losses.py",
    "packaging/notices.py",
    "packaging/recipe.yaml",
    "run_python.sh",
    "wasm.sh",
])

filegroup(
    name = "packaging",
    srcs = glob(["packaging/*.*"]),
    visibility = ["//tests:__subpackages__"],
)

config_setting(
    name = "sanitized",
    define_values = {"sanitized": "true"},
    visibility = [
        "//sdk/botzone:__pkg__",
        "//tests:__subpackages__",
    ],
)
