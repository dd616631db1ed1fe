load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "base_test",
    size = "small",
    srcs = glob(["*_test.cc"]),
    deps = [
        "//base",
        "//base:container_limits",
        "//base:json_reader",
        "//base:thread_pool",
        "//tests/support:packed",
        "//tests/support:results",
        "@conda//:gtest_main",
    ],
)
