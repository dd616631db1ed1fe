# ./zimo bazel run //eval/benchmarks -- --benchmark_filter=Observe

load("//tools:cc.bzl", "cc_binary")

cc_binary(
    name = "benchmarks",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//agents:roster",
        "//agents:scripted",
        "//env:query",
        "//env:vector",
        "//eval:random_rooms",
        "//training:architectures",
        "@conda//:absl",
        "@conda//:benchmark_main",
    ],
)
