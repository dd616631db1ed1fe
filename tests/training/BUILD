load("//tests/support:pytest.bzl", "package_test")

cc_test(
    name = "training_test",
    size = "medium",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = ["//cli:libzimo_torch.so"],
    env = {"ZIMO_TORCH_LIBRARIES": "$(rootpath //cli:libzimo_torch.so)"},
    deps = [
        "//tests/fuzz:graph_target",
        "//tests/support:results",
        "//training:device_check",
        "//training:run",
        "//training:torch_parts",
        "@conda//:gtest_main",
    ],
)

package_test(
    name = "run_test",
    size = "medium",
    srcs = ["run_test.py"],
)
