# Test files share binaries, since each link and start costs time.

load("//tools:cc.bzl", "cc_library", "cc_test")

cc_test(
    name = "env_test",
    size = "medium",
    srcs = glob(
        ["**/*_test.cc"],
        exclude = [
            "hand/outlook_test.cc",
            "hand/rare_shapes_test.cc",
            "scoring/patterns_brute_force_test.cc",
            "scoring/zui_brute_force_test.cc",
            "table/random_play_test.cc",
            "vector/*",
        ],
    ) + ["table/scripted_hands.h"],
    data = glob(["cases/*.jsonl"]),
    deps = [
        "//agents:scripted",
        "//base",
        "//env:observation",
        "//env:query",
        "//env:table",
        "//env:vector",
        "//eval:statistics",
        "//tests/support",
        "//tests/support:results",
        "@conda//:gtest_main",
    ],
)

cc_library(
    name = "brute_force_tests",
    testonly = True,
    srcs = [
        "hand/brute_force.cc",
        "hand/brute_force.h",
        "hand/outlook_test.cc",
        "hand/random_hands.cc",
        "hand/random_hands.h",
        "hand/rare_shapes_test.cc",
        "scoring/patterns_brute_force_test.cc",
        "scoring/zui_brute_force_test.cc",
    ],
    deps = [
        "//env:query",
        "//tests/support",
        "@conda//:gtest_main",
    ],
    alwayslink = True,
)

cc_test(
    name = "brute_force_test",
    deps = [":brute_force_tests"],
)

cc_test(
    name = "long_brute_force_test",
    size = "large",
    env = {"ZIMO_TEST_EFFORT": "20"},
    tags = ["full"],
    deps = [":brute_force_tests"],
)

cc_test(
    name = "random_play_test",
    # Seconds as a rule, but minutes under a sanitizer.
    timeout = "long",
    srcs = [
        "table/random_play_test.cc",
        "vector/vector_env_test.cc",
    ],
    deps = [
        "//env:observation",
        "//env:query",
        "//env:table",
        "//env:vector",
        "//eval:allocation_count",
        "//eval:invariants",
        "//tests/support",
        "//tests/support:results",
        "@conda//:gtest_main",
    ],
)

cc_test(
    name = "vector_test",
    size = "medium",
    srcs = glob(
        ["vector/*_test.cc"],
        exclude = ["vector/vector_env_test.cc"],
    ),
    data = ["//tests/compatibility:saved_tables"],
    deps = [
        "//agents:scripted",
        "//env:query",
        "//env:vector",
        "//eval:allocation_count",
        "//eval:random_rooms",
        "//tests/support",
        "//tests/support:results",
        "@conda//:gtest_main",
    ],
)

# buildifier: disable=native-sh-test
sh_test(
    name = "preset_names_test",
    size = "small",
    srcs = ["rules/preset_names_test.sh"],
    # It reads the whole checkout, so no earlier result can stand in.
    tags = [
        "external",
        "local",
    ],
)
