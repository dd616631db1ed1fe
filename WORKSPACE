workspace(name = "zimo")

load("//third_party:repositories.bzl", "conda_repository", "python_repository", "stub_repository")

conda_repository(name = "conda")

python_repository(name = "python")

register_toolchains("@conda//:toolchain")

# Bazel would download these three, though a C++ build runs nothing in them.
stub_repository(
    name = "bazel_skylib",
    empty_macros = ["bzl_library"],
    path = "bzl_library.bzl",
)

stub_repository(
    name = "rules_cc",
    native_rules = [
        "cc_binary",
        "cc_library",
        "cc_test",
        "cc_toolchain",
        "cc_toolchain_suite",
    ],
    path = "cc/defs.bzl",
)

stub_repository(
    name = "rules_python",
    empty_macros = [
        "py_binary",
        "py_library",
        "py_test",
    ],
    path = "python/defs.bzl",
)
