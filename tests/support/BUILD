# What tests share.

load("//tools:cc.bzl", "cc_library")

package(
    default_testonly = True,
    default_visibility = ["//tests:__subpackages__"],
)

cc_library(
    name = "packed",
    hdrs = ["packed.h"],
    deps = ["@conda//:archive"],
)

cc_library(
    name = "results",
    hdrs = [
        "must.h",
        "results.h",
    ],
    deps = [
        "//base",
        "@conda//:gtest_main",
    ],
)

cc_library(
    name = "support",
    srcs = [
        "play.cc",
        "rooms.cc",
        "script.cc",
    ],
    hdrs = [
        "effort.h",
        "hands.h",
        "must.h",
        "play.h",
        "rooms.h",
        "script.h",
    ],
    deps = ["//env:table"],
)

exports_files(
    ["program.py"],
    visibility = ["//tests:__subpackages__"],
)
