load("//tests/support:pytest.bzl", "package_test")
load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "training_test",
    size = "medium",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["cpu_learner_test.cc"],
    ),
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

cc_test(
    name = "cpu_learner_test",
    size = "medium",
    srcs = [
        "cpu_learner_test.cc",
        "small_runs.h",
    ],
    deps = [
        "//tests/support:results",
        "//training:trainer",
    ],
)

package_test(
    name = "run_test",
    size = "medium",
    srcs = [
        "going_on_test.py",
        "run_test.py",
    ],
    data = [
        "runs.py",
        "//tests/compatibility:shipped_2/xian.zimo",
    ],
)
