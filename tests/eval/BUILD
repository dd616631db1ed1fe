load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "throughput_test",
    size = "small",
    srcs = ["throughput_test.cc"],
    deps = [
        "//agents:scripted",
        "//eval:throughput",
        "//tests/support:results",
        "@conda//:gtest_main",
    ],
)

cc_test(
    name = "arena_test",
    size = "medium",
    srcs = [
        "analysis_test.cc",
        "arena_test.cc",
        "comparison_test.cc",
        "statistics_test.cc",
        "wavering.h",
    ],
    deps = [
        "//agents:scripted",
        "//eval:analysis",
        "//eval:arena",
        "//tests/support",
        "//tests/support:results",
        "@conda//:gtest_main",
    ],
)

cc_test(
    name = "soak_test",
    size = "medium",
    srcs = ["soak_test.cc"],
    deps = [
        "//eval:soak",
        "//tests/support",
        "@conda//:gtest_main",
    ],
)
