# What `zimo export` writes. None of this is part of the shipped runtime.

load("//tools:proto.bzl", "cc_proto")
load(":pack.bzl", "packed_sdk")

cc_proto(
    name = "onnx",
    src = "onnx.proto",
)

cc_library(
    name = "onnx_model",
    srcs = ["onnx_model.cc"],
    hdrs = ["onnx_model.h"],
    visibility = ["//cli:__pkg__"],
    deps = [
        ":onnx",
        "//agents:bot",
    ],
)

packed_sdk(
    name = "files",
    srcs = glob(["folder/*"]) + ["//agents/c_api:libraries"],
    library = "//agents/c_api",
)

cc_library(
    name = "sdk_folder",
    srcs = [
        "sdk_folder.cc",
        ":files",
    ],
    hdrs = ["sdk_folder.h"],
    visibility = ["//cli:__pkg__"],
    deps = ["//agents:bot"],
)

filegroup(
    name = "npm",
    srcs = glob(["npm/*"]),
    visibility = ["//tests:__subpackages__"],
)
