load("//tools:cc.bzl", "cc_library", "cc_test")

cc_library(
    name = "look_ahead_tests",
    testonly = True,
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//agents:scripted",
        "//env:query",
        "//eval:random_rooms",
        "//tests/support",
        "@conda//:gtest_main",
    ],
    alwayslink = True,
)

cc_test(
    name = "look_ahead_test",
    size = "medium",
    deps = [":look_ahead_tests"],
)

cc_test(
    name = "long_look_ahead_test",
    size = "enormous",
    env = {"ZIMO_TEST_EFFORT": "40"},
    tags = ["full"],
    deps = [":look_ahead_tests"],
)
