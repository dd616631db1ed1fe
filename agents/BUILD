# Players. None can depend on //env:table, so none can see a hidden tile.

load("//tools:cc.bzl", "COLD", "cc_library")

USERS = [
    "//agents:__subpackages__",
    "//cli:__pkg__",
    "//eval:__subpackages__",
    "//python:__subpackages__",
    "//sdk:__subpackages__",
    "//serve:__pkg__",
    "//tests:__subpackages__",
    "//training:__subpackages__",
    "//web:__subpackages__",
]

cc_library(
    name = "agent",
    hdrs = [
        "agent.h",
        "fallible_agent.h",
    ],
    visibility = USERS,
    deps = ["//env:view"],
)

cc_library(
    name = "scripted",
    srcs = [
        "greedy.cc",
        "opening.cc",
    ],
    hdrs = [
        "greedy.h",
        "opening.h",
        "random_agent.h",
    ],
    visibility = USERS,
    deps = [":agent"],
)

cc_library(
    name = "planner",
    srcs = glob(["planner/*.cc"]),
    hdrs = glob(["planner/*.h"]),
    copts = [
        "-O3",
        # Fused arithmetic would make its play differ between processors.
        "-ffp-contract=off",
    ],
    visibility = USERS,
    deps = [
        ":agent",
        ":scripted",
    ],
)

cc_library(
    name = "network",
    srcs = glob(["network/*.cc"]),
    hdrs = glob(["network/*.h"]),
    copts = ["-O3"],
    visibility = USERS,
    deps = ["//env:observation"],
)

cc_library(
    name = "bot",
    srcs = glob(["bot/*.cc"]),
    hdrs = glob(["bot/*.h"]),
    visibility = USERS,
    deps = [
        ":agent",
        ":network",
    ],
)

cc_library(
    name = "levels",
    srcs = [
        "levels.cc",
        "plausible_moves.cc",
        "plausible_moves.h",
    ],
    hdrs = ["levels.h"],
    visibility = USERS,
    deps = [":agent"],
)

cc_library(
    name = "decide",
    srcs = [
        "decide.cc",
        "decide_json.cc",
    ],
    hdrs = [
        "decide.h",
        "decide_json.h",
    ],
    visibility = USERS,
    deps = [
        ":levels",
        "//env:query",
    ],
)

cc_library(
    name = "checkpoint",
    srcs = glob(["checkpoint/*.cc"]),
    hdrs = glob(["checkpoint/*.h"]),
    copts = COLD,
    visibility = USERS,
    deps = [
        ":roster",
        "//proto:checkpoint",
        "//proto:text_proto",
        "@conda//:absl",
    ],
)

cc_library(
    name = "roster",
    srcs = ["roster.cc"],
    hdrs = [
        "roster.h",
        "sampling_agent.h",
    ],
    visibility = USERS,
    deps = [
        ":bot",
        ":levels",
        ":planner",
        ":scripted",
        "//models:shipped",
    ],
)

# It runs commands, so only the fronts that a user types into may see it.
cc_library(
    name = "exec",
    srcs = ["exec_agent.cc"],
    hdrs = ["exec_agent.h"],
    visibility = [
        "//cli:__pkg__",
        "//python:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":roster",
        "//base:child_process",
        "//env:query",
    ],
)

exports_files(
    [
        "network/graph.h",
        "network/safetensors.h",
    ],
    visibility = ["//training:__pkg__"],
)
