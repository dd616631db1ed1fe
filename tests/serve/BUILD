load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "server_test",
    size = "medium",
    srcs = ["server_test.cc"],
    deps = [
        "//serve:service_monitor",
        "//tests/support",
        "@conda//:gtest_main",
    ],
)
