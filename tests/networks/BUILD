# A user's own network, from PyTorch to everything that runs a bot.

load("//tests/support:pytest.bzl", "INSTALLER_VARIABLES", "package_test")

SUPPORT = [
    "conftest.py",
    "models.py",
    "positions.py",
]

package_test(
    name = "save_test",
    size = "medium",
    srcs = [
        "load_test.py",
        "save_test.py",
    ],
    data = SUPPORT + ["//models:bots"],
)

package_test(
    name = "lowering_test",
    size = "large",
    srcs = ["lowering_test.py"],
    data = SUPPORT,
)

package_test(
    name = "operations_test",
    size = "medium",
    srcs = ["operations_test.py"],
    data = SUPPORT,
)

package_test(
    name = "shipping_test",
    size = "large",
    srcs = ["shipping_test.py"],
    data = SUPPORT + [
        "//python:example_programs",
        "//tests/sdk:sdk.py",
    ],
)

package_test(
    name = "heads_test",
    size = "large",
    srcs = ["heads_test.py"],
    data = SUPPORT + ["//python:example_programs"],
)

package_test(
    name = "wasm_test",
    size = "enormous",
    srcs = ["wasm_test.py"],
    data = SUPPORT + [
        "//models:bots",
        "//sdk:npm",
        "//tests/sdk:sdk.py",
        "//tools:environments.sh",
        "//tools:packaging",
        "//tools:wasm.sh",
        "//tools/environments:wasm.yml",
    ],
    env_inherit = INSTALLER_VARIABLES,
    tags = [
        "full",
        "local",
    ],
)
