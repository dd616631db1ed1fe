# The shipped bots, one for each preset, built into the program.

load("//tools:embed.bzl", "cc_embed")

cc_embed(
    name = "shipped",
    srcs = glob(
        ["*.zimo"],
        allow_empty = True,
    ),
    function = "ShippedBot",
    visibility = ["//agents:__pkg__"],
)
