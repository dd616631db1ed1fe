# A game server's logs: reading them, refereeing them and learning from them.

load("//tools:cc.bzl", "cc_library")

USERS = [
    "//cli:__pkg__",
    "//python:__subpackages__",
    "//tests:__subpackages__",
    "//training:__subpackages__",
    "//web:__subpackages__",
]

# Apart, because Python's module can link nothing beyond the game.
EXAMPLES = [
    "examples.h",
    "verdict.h",
]

cc_library(
    name = "examples",
    hdrs = EXAMPLES,
    visibility = USERS,
    deps = ["//env:table"],
)

# Apart, so that training does not wait for them to be built.
AUDIT = [
    "audit_summary",
    "log_writer",
    "rule_suspects",
]

cc_library(
    name = "logs",
    srcs = glob(
        ["*.cc"],
        exclude = [name + ".cc" for name in AUDIT],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = EXAMPLES + [name + ".h" for name in AUDIT],
    ),
    visibility = ["//visibility:public"],
    deps = [
        ":examples",
        "//base:json_reader",
        "//base:thread_pool",
        "//env:query",
        "@conda//:absl",
    ],
)

cc_library(
    name = "audit",
    srcs = [name + ".cc" for name in AUDIT],
    hdrs = [name + ".h" for name in AUDIT],
    visibility = USERS,
    deps = [":logs"],
)
