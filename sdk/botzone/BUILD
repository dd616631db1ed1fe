# A bot for Botzone's Chinese Official: its protocol, and the file for upload.

load("@conda//:environment.bzl", "PREFIX")
load("//sdk/c_api:link.bzl", "archives")
load("//tools:cc.bzl", "COLD", "cc_library")

USERS = [
    "//cli:__pkg__",
    "//tests:__subpackages__",
]

cc_library(
    name = "botzone",
    srcs = [
        "botzone_seat.cc",
        "interaction.cc",
    ],
    hdrs = [
        "botzone_seat.h",
        "carried_bot.h",
        "interaction.h",
    ],
    copts = COLD,
    visibility = USERS,
    deps = [
        "//agents:agent",
        "//env:query",
    ],
)

cc_library(
    name = "main",
    srcs = ["main.cc"],
    copts = COLD,
    deps = [
        ":botzone",
        "//agents:bot",
    ],
)

archives(
    name = "archives",
    library = ":main",
)

# An object file that holds the program, for `zimo export` to copy.
genrule(
    name = "packed_program",
    srcs = [":archives"],
    outs = ["program.pic.o"],
    cmd = "$(location pack.sh) %s/bin/x86_64-conda-linux-gnu- $@ $(SRCS)" % PREFIX + select({
        # A sanitizer cannot be linked statically, so that program will not run.
        "//tools:sanitized": " -Wl,--unresolved-symbols=ignore-all",
        "//conditions:default": "",
    }),
    tools = ["pack.sh"],
)

cc_library(
    name = "upload",
    srcs = [
        "upload.cc",
        ":packed_program",
    ],
    hdrs = ["upload.h"],
    copts = COLD,
    visibility = USERS,
    deps = [
        ":botzone",
        "//agents:bot",
    ],
)
