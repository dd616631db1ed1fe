load("//tools:cc.bzl", "COLD", "cc_library", "cc_test")

cc_test(
    name = "agents_test",
    # Seconds as a rule, but minutes under a sanitizer.
    timeout = "long",
    srcs = [
        "bot_file_test.cc",
        "bots.h",
        "botzone_test.cc",
        "decide_test.cc",
        "general_test.cc",
        "levels_test.cc",
        "matmul_test.cc",
        "points_test.cc",
        "service_of.h",
        "values_test.cc",
    ],
    data = ["//tests/compatibility:shipped_2/ningdu.zimo"],
    deps = [
        "//agents:roster",
        "//eval:allocation_count",
        "//eval:arena",
        "//eval:point_checks",
        "//eval:random_rooms",
        "//eval/sdk:positions",
        "//sdk/botzone",
        "//serve:decide_service",
        "//tests/support",
        "//tests/support:results",
        "@conda//:gtest_main",
    ],
)

# What a host's threads share. It stands apart so that ThreadSanitizer's build
# can leave out the tests above.
cc_test(
    name = "runtime_test",
    timeout = "long",
    srcs = [
        "bots.h",
        "c_api_test.cc",
        "network_test.cc",
    ],
    deps = [
        "//agents:roster",
        "//eval:allocation_count",
        "//eval/sdk:positions",
        "//sdk/c_api",
        "//tests/fuzz:graph_target",
        "//tests/support",
        "//tests/support:results",
        "//training:architectures",
        "@conda//:gtest_main",
    ],
)

cc_library(
    name = "planner_tests",
    testonly = True,
    srcs = ["planner_test.cc"],
    copts = COLD,
    deps = [
        "//agents:planner",
        "//agents:roster",
        "//agents:scripted",
        "//env:query",
        "//env:table",
        "//eval:arena",
        "//tests/support",
        "@conda//:gtest_main",
    ],
    alwayslink = True,
)

cc_test(
    name = "planner_test",
    size = "small",
    args = ["--gtest_filter=PlannerTest.*"],
    deps = [":planner_tests"],
)

cc_test(
    name = "planner_strength_test",
    size = "large",
    args = ["--gtest_filter=PlannerStrengthTest.*"],
    tags = ["full"],
    deps = [":planner_tests"],
)

cc_test(
    name = "exec_agent_test",
    size = "small",
    srcs = ["exec_agent_test.cc"],
    deps = [
        "//agents:exec",
        "//tests/support",
        "//tests/support:results",
        "@conda//:gtest_main",
    ],
)

cc_test(
    name = "levels_screen_test",
    size = "large",
    srcs = [
        "bots.h",
        "levels_test.cc",
    ],
    args = ["--gtest_filter=*NoWeakLevelBlunders*"],
    env = {"ZIMO_TEST_EFFORT": "34"},
    tags = ["full"],
    deps = [
        "//agents:roster",
        "//eval:arena",
        "//eval/sdk:positions",
        "//tests/support",
        "//tests/support:results",
        "@conda//:gtest_main",
    ],
)
