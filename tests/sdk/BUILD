# What `zimo export` writes, used as a game team would use it.
# An instrumented library needs its sanitizer's runtime, which no host has.

load("//tests/support:pytest.bzl", "INSTALLER_VARIABLES", "UNSANITIZED", "package_test", "program_test")
load("//tools:cc.bzl", "cc_test")

exports_files(
    ["sdk.py"],
    visibility = ["//tests/networks:__pkg__"],
)

program_test(
    name = "library_test",
    size = "medium",
    srcs = [
        "guide_test.py",
        "library_test.py",
    ],
    data = [
        "sdk.py",
        "//:pages",
    ],
    target_compatible_with = UNSANITIZED,
)

package_test(
    name = "onnx_test",
    srcs = ["onnx_test.py"],
    data = ["sdk.py"],
)

program_test(
    name = "arm64_test",
    size = "enormous",
    srcs = ["arm64_test.py"],
    data = [
        "answer_lines.c",
        "sdk.py",
        "//models:bots",
        "//tools:environments.sh",
        "//tools/environments:arm64.yml",
    ],
    env_inherit = INSTALLER_VARIABLES,
    tags = [
        "full",
        "local",
    ],
    target_compatible_with = UNSANITIZED,
)

[
    program_test(
        name = name,
        size = "enormous",
        srcs = ["wasm_test.py"],
        args = ["-k '%s'" % cases],
        data = [
            "sdk.py",
            "wasm_user.mts",
            "//:pages",
            "//models:bots",
            "//sdk:npm",
            "//tools:browsers.sh",
            "//tools:environments.sh",
            "//tools:packaging",
            "//tools:wasm.sh",
            "//tools/environments:wasm.yml",
        ],
        env_inherit = INSTALLER_VARIABLES,
        tags = tags + ["local"],
        target_compatible_with = UNSANITIZED,
    )
    for name, cases, tags in [
        ("wasm_test", "not bundle", []),
        (
            "bundlers_test",
            "bundle",
            ["full"],
        ),
    ]
]

cc_test(
    name = "encoders_test",
    size = "small",
    srcs = ["encoders_test.cc"],
    deps = [
        "//eval:allocation_count",
        "//eval/sdk:positions",
        "//sdk/c_api",
        "@conda//:gtest_main",
    ],
)
