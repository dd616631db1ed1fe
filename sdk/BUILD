# What `zimo export` writes. None of this is part of the shipped runtime.

load("@conda//:environment.bzl", "PREFIX")
load("//tools:cc.bzl", "COLD", "cc_library")
load(":pack.bzl", "packed_sdk")

genrule(
    name = "notices",
    srcs = ["//tools:packaging/notices.py"],
    outs = ["THIRD_PARTY_NOTICES.txt"],
    cmd = "{0}/bin/python $< {0} libgcc libstdcxx nlohmann_json >$@".format(PREFIX),
)

packed_sdk(
    name = "files",
    srcs = glob(["folder/*"]) + [
        ":notices",
        "//sdk/c_api:libraries",
    ],
    library = "//sdk/c_api",
)

cc_library(
    name = "sdk_folder",
    srcs = [
        "sdk_folder.cc",
        ":files",
    ],
    hdrs = ["sdk_folder.h"],
    copts = COLD,
    visibility = ["//cli:__pkg__"],
    deps = [
        "//agents:bot",
        "@conda//:absl",
    ],
)

filegroup(
    name = "npm",
    srcs = glob(["npm/*"]),
    visibility = ["//tests:__subpackages__"],
)
