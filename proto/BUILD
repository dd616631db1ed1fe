# Schemas of the files that users keep, and their conversion to plain structs.

load("//tools:cc.bzl", "COLD", "cc_binary", "cc_library")
load("//tools:proto.bzl", "cc_proto")

USERS = [
    "//agents:__pkg__",
    "//cli:__pkg__",
    "//eval:__pkg__",
    "//python:__subpackages__",
    "//tests:__subpackages__",
    "//training:__subpackages__",
]

cc_proto(
    name = "rules",
    src = "rules.proto",
    visibility = USERS,
)

cc_library(
    name = "text_proto",
    srcs = ["text_proto.cc"],
    hdrs = ["text_proto.h"],
    copts = COLD,
    visibility = USERS,
    deps = [
        "//base",
        "//base:input_file",
        "@conda//:protobuf",
    ],
)

cc_library(
    name = "rules_file",
    srcs = ["rules_file.cc"],
    hdrs = ["rules_file.h"],
    copts = COLD,
    visibility = USERS,
    deps = [
        ":rules",
        ":text_proto",
        "//env:rules",
    ],
)

cc_library(
    name = "rules_reference",
    srcs = ["rules_reference.cc"],
    hdrs = ["rules_reference.h"],
    copts = COLD,
    visibility = USERS,
    deps = ["//env:rules"],
)

cc_binary(
    name = "update",
    srcs = ["update.cc"],
    copts = COLD,
    deps = [":rules_reference"],
)

exports_files(
    ["rules.proto"],
    visibility = ["//tests/proto:__pkg__"],
)

cc_proto(
    name = "training",
    src = "training.proto",
    visibility = USERS,
)

cc_proto(
    name = "checkpoint",
    src = "checkpoint.proto",
    visibility = USERS,
    deps = [":training"],
)

cc_proto(
    name = "tensorboard",
    src = "tensorboard.proto",
    visibility = USERS,
)
