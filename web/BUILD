# The table in a browser: the game service, and the page that draws it.

load("//tools:cc.bzl", "COLD", "cc_library")
load("//tools:embed.bzl", "cc_embed")

PAGE = glob(["page/*"])

genrule(
    name = "list_page",
    srcs = PAGE,
    outs = ["page_list"],
    cmd = "basename -a $(SRCS) >$@",
)

cc_embed(
    name = "page_files",
    srcs = PAGE + ["page_list"],
    function = "PageFile",
)

cc_library(
    name = "game_service",
    srcs = [
        "advice.cc",
        "advice.h",
        "game.cc",
        "game_service.cc",
        "judgement.h",
        "live_hand.cc",
        "ratings.cc",
        "result_card.cc",
        "result_card.h",
        "review.cc",
        "review.h",
        "room_words.cc",
        "room_words.h",
        "saved_log.cc",
        "saved_log.h",
        "scene.cc",
        "tile_lists.h",
        "uploads.cc",
        "wall_layout.cc",
    ],
    hdrs = [
        "game.h",
        "game_service.h",
        "live_hand.h",
        "log_gaps.h",
        "ratings.h",
        "scene.h",
        "uploads.h",
        "wall_layout.h",
    ],
    copts = COLD,
    visibility = [
        "//cli:__pkg__",
        "//tests/web:__pkg__",
    ],
    deps = [
        "//agents:levels",
        "//agents:roster",
        "//env:query",
        "//env:table",
        "//logs",
    ],
)

cc_library(
    name = "site",
    srcs = ["site.cc"],
    hdrs = ["site.h"],
    copts = COLD,
    visibility = [
        "//cli:__pkg__",
        "//tests/web:__pkg__",
    ],
    deps = [
        ":game_service",
        ":page_files",
        "//serve:http_server",
    ],
)
