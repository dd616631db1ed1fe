# The shipped bots, one for each preset and a general one, built into the program.

load("//tools:embed.bzl", "cc_embed")

filegroup(
    name = "bots",
    srcs = glob(["*.zimo"]),
    visibility = [
        "//eval:__subpackages__",
        "//python:__pkg__",
        "//tests:__subpackages__",
    ],
)

cc_embed(
    name = "shipped",
    srcs = [":bots"],
    function = "ShippedBot",
    visibility = ["//agents:__pkg__"],
)
