# The game. Targets are listed in dependency order. All but the last three are
# part of the shipped runtime.

load("//tools:cc.bzl", "cc_library")

USERS = [
    "//agents:__subpackages__",
    "//cli:__pkg__",
    "//eval:__subpackages__",
    "//logs:__pkg__",
    "//python:__subpackages__",
    "//sdk:__subpackages__",
    "//serve:__pkg__",
    "//tests:__subpackages__",
    "//training:__subpackages__",
    "//web:__subpackages__",
]

# Only these may hold a Table, and so see hidden tiles. Agents may not.
REFEREES = [user for user in USERS if not user.startswith(("//agents", "//sdk", "//serve"))]

# The same, and projects outside this workspace.
package_group(
    name = "all_but_agents",
    packages = [
        "-//agents/...",
        "-//sdk/...",
        "-//serve/...",
        "public",
    ],
)

# The hot path gains from unrolling and inlining beyond -O2.
HOT = ["-O3"]

cc_library(
    name = "tiles",
    srcs = [
        "notation.cc",
        "parse_melds.cc",
        "parse_tiles.cc",
        "spelling.h",
    ],
    hdrs = [
        "action.h",
        "action_check.h",
        "meld.h",
        "notation.h",
        "tile.h",
        "tile_bag.h",
    ],
    visibility = USERS,
    deps = ["//base"],
)

cc_library(
    name = "rules",
    srcs = glob(["rules/*.cc"]),
    hdrs = glob(["rules/*.h"]),
    textual_hdrs = glob(["rules/*.inc"]) + ["//rooms:literals"],
    visibility = USERS + ["//proto:__pkg__"],
    deps = [":tiles"],
)

cc_library(
    name = "hand",
    srcs = ["room.cc"] + glob([
        "hand/*.cc",
        "routes/*.cc",
    ]),
    hdrs = ["room.h"] + glob([
        "hand/*.h",
        "routes/*.h",
    ]),
    copts = HOT,
    visibility = USERS,
    deps = [":rules"],
)

cc_library(
    name = "scoring",
    srcs = glob(["scoring/**/*.cc"]),
    hdrs = glob(["scoring/**/*.h"]),
    visibility = USERS,
    deps = [":hand"],
)

cc_library(
    name = "look_ahead",
    srcs = glob(["look_ahead/*.cc"]),
    hdrs = glob(["look_ahead/*.h"]),
    copts = HOT,
    visibility = USERS,
    deps = [":scoring"],
)

cc_library(
    name = "view",
    srcs = glob(["view/*.cc"]),
    hdrs = glob(["view/*.h"]),
    copts = HOT,
    visibility = USERS,
    deps = [":look_ahead"],
)

cc_library(
    name = "observation",
    srcs = glob(["observation/**/*.cc"]),
    hdrs = glob(["observation/**/*.h"]),
    copts = HOT,
    visibility = USERS,
    deps = [":view"],
)

cc_library(
    name = "query",
    srcs = glob(["query/*.cc"]),
    hdrs = glob(["query/*.h"]),
    visibility = USERS,
    deps = [":view"],
)

cc_library(
    name = "table",
    srcs = glob(["table/*.cc"]),
    hdrs = glob(["table/*.h"]),
    copts = HOT,
    visibility = REFEREES,
    deps = [
        ":query",
        ":view",
    ],
)

cc_library(
    name = "critic",
    srcs = glob(["critic/*.cc"]),
    hdrs = glob(["critic/*.h"]),
    copts = HOT,
    visibility = REFEREES,
    deps = [
        ":observation",
        ":table",
    ],
)

cc_library(
    name = "vector",
    srcs = glob(["vector/*.cc"]),
    hdrs = glob(["vector/*.h"]),
    copts = HOT,
    visibility = [":all_but_agents"],
    deps = [
        ":critic",
        ":observation",
        ":table",
        "//base:thread_pool",
    ],
)
