load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "observation_test",
    size = "medium",
    srcs = glob(["*_test.cc"]),
    deps = [
        "//env:observation",
        "//env:query",
        "//env:table",
        "//env:vector",
        "//tests/support",
        "//tests/support:results",
        "@conda//:gtest_main",
    ],
)
