# The C library. What ships is zimo.h, libzimo.a and libzimo.so.

load("//tools:cc.bzl", "cc_library")
load(":link.bzl", "standalone_libraries")

USERS = [
    "//sdk:__pkg__",
    "//eval:__subpackages__",
    "//python:__subpackages__",
    "//tests:__subpackages__",
]

exports_files(
    ["zimo.h"],
    visibility = USERS,
)

cc_library(
    name = "c_api",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = USERS,
    deps = [
        "//agents:bot",
        "//agents:decide",
    ],
)

standalone_libraries(
    name = "libraries",
    library = ":c_api",
    shared = "libzimo.so",
    static = "libzimo.a",
    visibility = USERS,
)
