# Measuring: strength in the arena, and speed.

USERS = [
    "//cli:__pkg__",
    "//eval:__subpackages__",
    "//python:__subpackages__",
    "//tests:__subpackages__",
    "//training:__pkg__",
]

cc_library(
    name = "arena",
    srcs = [
        "arena.cc",
        "play_stats.cc",
    ],
    hdrs = [
        "arena.h",
        "play_stats.h",
    ],
    visibility = USERS,
    deps = [
        "//agents:agent",
        "//base:thread_pool",
        "//env:table",
        "@conda//:absl",
    ],
)

cc_library(
    name = "throughput",
    srcs = ["throughput.cc"],
    hdrs = ["throughput.h"],
    copts = ["-O3"],
    visibility = USERS,
    deps = [
        "//agents:agent",
        "//base:allocation_count",
        "//env:vector",
    ],
)

cc_library(
    name = "report",
    srcs = [
        "line_chart.cc",
        "line_chart.h",
        "report.cc",
        "run_history.cc",
    ],
    hdrs = [
        "report.h",
        "run_history.h",
    ],
    visibility = USERS,
    deps = [
        "//base",
        "@conda//:absl",
    ],
)
