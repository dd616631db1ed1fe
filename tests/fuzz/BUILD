load("//tools:cc.bzl", "COLD", "cc_binary", "cc_library", "cc_test")

package(default_testonly = True)

cc_library(
    name = "graph_target",
    srcs = ["graph_target.cc"],
    hdrs = [
        "expect.h",
        "graph_target.h",
    ],
    copts = COLD,
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//agents:network",
        "//tests/support",
    ],
)

cc_library(
    name = "http_target",
    srcs = [
        "expect.h",
        "http_target.cc",
    ],
    hdrs = ["http_target.h"],
    copts = COLD,
    deps = [
        "//serve:http_server",
        "//tests/support",
    ],
)

cc_library(
    name = "targets",
    srcs = [
        "seeds.cc",
        "seeds.h",
        "targets.cc",
    ],
    hdrs = ["targets.h"],
    copts = COLD,
    deps = [
        ":graph_target",
        ":http_target",
        "//agents:decide",
        "//agents:roster",
        "//eval:invariants",
        "//logs:audit",
        "//proto:rules_file",
        "//proto:text_proto",
        "//tests/support",
        "//tests/support:packed",
    ],
)

# It needs Clang, so `./zimo fuzz` builds it.
cc_binary(
    name = "fuzzer",
    srcs = ["fuzzer.cc"],
    tags = ["manual"],
    deps = [":targets"],
)

cc_test(
    name = "fuzz_test",
    # Seconds as a rule, but minutes under a sanitizer.
    timeout = "long",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":targets",
        "@conda//:gtest_main",
    ],
)
