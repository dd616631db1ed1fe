# Measuring: strength in the arena, speed, and soundness.

load("//tools:cc.bzl", "COLD", "cc_library")

USERS = [
    "//cli:__pkg__",
    "//eval:__subpackages__",
    "//python:__subpackages__",
    "//tests:__subpackages__",
    "//training:__subpackages__",
]

cc_library(
    name = "statistics",
    srcs = [
        "jackknife.cc",
        "ratio.cc",
        "running_mean.cc",
    ],
    hdrs = [
        "jackknife.h",
        "ratio.h",
        "running_mean.h",
    ],
    visibility = USERS,
    deps = ["@conda//:absl"],
)

cc_library(
    name = "arena",
    srcs = [
        "arena.cc",
        "comparison.cc",
        "evaluation.cc",
        "play_stats.cc",
    ],
    hdrs = [
        "arena.h",
        "comparison.h",
        "evaluation.h",
        "play_stats.h",
    ],
    visibility = USERS,
    deps = [
        ":statistics",
        "//agents:agent",
        "//base:thread_pool",
        "//env:critic",
        "//env:table",
    ],
)

cc_library(
    name = "analysis",
    srcs = ["analysis.cc"],
    hdrs = ["analysis.h"],
    visibility = USERS,
    deps = [
        ":statistics",
        "//agents:agent",
        "//base:thread_pool",
        "//env:query",
        "//env:table",
    ],
)

cc_library(
    name = "random_rooms",
    srcs = ["random_rooms.cc"],
    hdrs = ["random_rooms.h"],
    copts = COLD,
    visibility = USERS,
    deps = ["//env:scoring"],
)

cc_library(
    name = "allocation_count",
    srcs = ["allocation_count.cc"],
    hdrs = ["allocation_count.h"],
    visibility = USERS,
    alwayslink = True,
)

cc_library(
    name = "invariants",
    srcs = ["invariants.cc"],
    hdrs = ["invariants.h"],
    visibility = USERS,
    deps = ["//env:table"],
)

cc_library(
    name = "soak",
    srcs = [
        "soak.cc",
        "tally.cc",
    ],
    hdrs = [
        "soak.h",
        "tally.h",
    ],
    visibility = USERS,
    deps = [
        ":invariants",
        "//agents:scripted",
        "//base:thread_pool",
    ],
)

cc_library(
    name = "economy",
    srcs = ["economy.cc"],
    hdrs = ["economy.h"],
    visibility = USERS,
    deps = [
        ":statistics",
        "//agents:scripted",
        "//env:table",
    ],
)

cc_library(
    name = "throughput",
    srcs = ["throughput.cc"],
    hdrs = ["throughput.h"],
    copts = ["-O3"],
    visibility = USERS,
    deps = [
        ":allocation_count",
        "//agents:agent",
        "//env:vector",
    ],
)

cc_library(
    name = "metrics_file",
    srcs = ["metrics_file.cc"],
    hdrs = ["metrics_file.h"],
    copts = COLD,
    visibility = USERS,
    deps = [
        "//base:json_reader",
        "@conda//:absl",
    ],
)

cc_library(
    name = "report",
    srcs = [
        "line_chart.cc",
        "line_chart.h",
        "report.cc",
        "run_history.cc",
        "run_settings.cc",
    ],
    hdrs = [
        "report.h",
        "run_history.h",
        "run_settings.h",
    ],
    copts = COLD,
    visibility = USERS,
    deps = [
        ":metrics_file",
        ":statistics",
        "//proto:text_proto",
        "//proto:training",
        "@conda//:absl",
    ],
)

cc_library(
    name = "point_checks",
    srcs = ["point_checks.cc"],
    hdrs = ["point_checks.h"],
    visibility = USERS,
    deps = [":analysis"],
)

cc_binary(
    name = "measure_points",
    srcs = ["measure_points.cc"],
    visibility = ["//tests:__subpackages__"],
    deps = [
        ":point_checks",
        "//agents:roster",
        "@conda//:absl",
    ],
)
