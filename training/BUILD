# Self-play. `learner` is the only target in the project's source that includes
# LibTorch's headers.

FRONTS = [
    "//cli:__pkg__",
    "//python:__subpackages__",
    "//tests:__subpackages__",
]

TESTS = ["//tests:__subpackages__"]

cc_library(
    name = "team",
    hdrs = ["team.h"],
    visibility = FRONTS,
    deps = ["//base"],
)

cc_library(
    name = "config",
    srcs = ["config.cc"],
    hdrs = ["config.h"],
    visibility = FRONTS,
    deps = [
        "//agents:bot",
        "//base:thread_pool",
        "//proto:rules_file",
        "//proto:text_proto",
        "//proto:training",
        "@conda//:absl",
    ],
)

cc_library(
    name = "experience",
    srcs = [
        "critic_inputs.cc",
        "draw_luck.cc",
        "experience.cc",
        "prospects.cc",
    ],
    hdrs = [
        "batch.h",
        "critic_inputs.h",
        "draw_luck.h",
        "experience.h",
        "prospects.h",
        "shortlist.h",
        "stake.h",
    ],
    copts = ["-O3"],
    visibility = TESTS,
    deps = ["//env:vector"],
)

cc_library(
    name = "weights",
    srcs = [
        "calibration.cc",
        "weights.cc",
    ],
    hdrs = [
        "calibration.h",
        "weights.h",
    ],
    visibility = TESTS,
    deps = [
        ":experience",
        "//agents:bot",
        "//agents:scripted",
        "//proto:checkpoint",
    ],
)

cc_library(
    name = "cpu_matmul",
    srcs = ["cpu_matmul.cc"],
    hdrs = ["cpu_matmul.h"],
    visibility = TESTS,
)

cc_library(
    name = "learner",
    srcs = [
        "learner.cc",
        "network.h",
        "optimizer.h",
        "policy_loss.h",
        "product.h",
    ],
    hdrs = ["learner.h"],
    visibility = TESTS,
    deps = [
        ":cpu_matmul",
        ":team",
        ":weights",
        "@conda//:torch",
    ],
)

cc_library(
    name = "trainer",
    srcs = [
        "actor.cc",
        "opponent_pool.cc",
        "trainer.cc",
    ],
    hdrs = [
        "actor.h",
        "opponent_pool.h",
        "trainer.h",
    ],
    visibility = TESTS,
    deps = [
        ":config",
        ":learner",
        "//agents:roster",
        "//eval:arena",
    ],
)

cc_library(
    name = "run",
    srcs = [
        "metrics_log.cc",
        "run.cc",
        "run_folder.cc",
        "run_keeper.cc",
        "run_keeper.h",
        "run_start.cc",
    ],
    hdrs = [
        "metrics_log.h",
        "run.h",
        "run_folder.h",
        "run_start.h",
    ],
    visibility = FRONTS,
    deps = [
        ":trainer",
        "//eval:metrics_file",
        "//proto:tensorboard",
        "@conda//:absl",
    ],
)
