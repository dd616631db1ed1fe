# What the C library and the service cost. Run these with `./zimo bazel run`.

load("@conda//:environment.bzl", "PREFIX")
load("//tools:cc.bzl", "cc_binary", "cc_library")

cc_library(
    name = "positions",
    hdrs = ["positions.h"],
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//agents:scripted",
        "//env:table",
    ],
)

cc_binary(
    name = "print_snapshots",
    srcs = ["print_snapshots.cc"],
    visibility = ["//tests:__subpackages__"],
    deps = [
        ":positions",
        "@conda//:absl",
    ],
)

cc_binary(
    name = "cold_start",
    srcs = [
        "cold_start.c",
        "//sdk/c_api:zimo.h",
    ],
    linkopts = ["-ldl"],
)

cc_binary(
    name = "c_api_benchmark",
    srcs = ["c_api_benchmark.cc"],
    data = [
        ":cold_start",
        "//models:bots",
        "//sdk/c_api:libzimo.so",
    ],
    deps = [
        ":positions",
        "//sdk/c_api",
        "@conda//:absl",
        "@conda//:benchmark_main",
    ],
)

sh_binary(
    name = "http_load",
    srcs = ["//tools:run_python.sh"],
    args = ["$(rootpath http_load.py)"],
    data = [
        "http_load.py",
        ":print_snapshots",
        "//cli:zimo",
        "//cli:zimo-train",
    ],
    env = {"ZIMO_BUILD_PREFIX": PREFIX},
)
