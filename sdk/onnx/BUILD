# A bot as an ONNX model.

load("//tools:cc.bzl", "COLD", "cc_library")
load("//tools:proto.bzl", "cc_proto")

cc_proto(
    name = "schema",
    src = "onnx.proto",
)

cc_library(
    name = "onnx",
    srcs = [
        "graph_writer.cc",
        "graph_writer.h",
        "network_writer.cc",
        "network_writer.h",
        "onnx_model.cc",
    ],
    hdrs = ["onnx_model.h"],
    copts = COLD,
    visibility = ["//cli:__pkg__"],
    deps = [
        ":schema",
        "//agents:bot",
        "@conda//:absl",
    ],
)
