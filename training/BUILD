# Self-play. Only torch/ includes LibTorch; torch/interface.h says why.

load("//tools:cc.bzl", "COLD", "cc_library")

FRONTS = [
    "//cli:__pkg__",
    "//python:__subpackages__",
    "//tests:__subpackages__",
]

TESTS = ["//tests:__subpackages__"]

# Each file in networks/ that is not listed elsewhere is an architecture.
NOT_ARCHITECTURES = [
    "networks/batch.cc",
    "networks/calibration.cc",
    "networks/critic_file.cc",
    "networks/module_plan.cc",
    "networks/parameters.cc",
    "networks/stored_network.cc",
    "networks/value_network.cc",
]

cc_library(
    name = "torch_interface",
    hdrs = [
        "losses/losses.h",
        "losses/terms.h",
        "optimizer_settings.h",
        "process_group.h",
        "torch/interface.h",
    ],
    deps = ["//agents:network"],
)

cc_library(
    name = "torch_parts",
    hdrs = glob(
        ["torch/*.h"],
        exclude = ["torch/interface.h"],
    ),
    visibility = TESTS,
    deps = [
        ":torch_interface",
        "@conda//:torch",
    ],
)

cc_library(
    name = "torch_library",
    srcs = ["torch/library.cc"],
    # It only hands work to LibTorch's kernels.
    copts = COLD,
    visibility = FRONTS,
    deps = [":torch_parts"],
    alwayslink = True,
)

# What a user's machine needs to compile that.
filegroup(
    name = "torch_sources",
    srcs = glob(["torch/*"]) + [
        "losses/losses.h",
        "losses/terms.h",
        "optimizer_settings.h",
        "process_group.h",
        "//agents:network/graph.h",
        "//agents:network/safetensors.h",
        "//base:status.h",
        "//base:text.h",
    ],
    visibility = FRONTS,
)

cc_library(
    name = "architectures",
    srcs = glob(
        ["networks/*.cc"],
        exclude = NOT_ARCHITECTURES,
    ),
    hdrs = [
        "networks/architecture.h",
        "networks/choices.h",
        "networks/network_builder.h",
        "networks/resnet.h",
    ],
    copts = COLD,
    visibility = TESTS + ["//eval:__subpackages__"],
    deps = [
        "//agents:network",
        "//proto:training",
        "@conda//:absl",
    ],
    # Nothing names an architecture's symbols: it registers itself.
    alwayslink = True,
)

cc_library(
    name = "config",
    srcs = [
        "assignment.cc",
        "config.cc",
        "idle_settings.cc",
        "stages.cc",
    ],
    hdrs = [
        "assignment.h",
        "config.h",
        "idle_settings.h",
        "stages.h",
    ],
    copts = COLD,
    visibility = FRONTS,
    deps = [
        ":architectures",
        ":torch_interface",
        "//agents:checkpoint",
        "//base:thread_pool",
        "//proto:rules_file",
        "//proto:text_proto",
        "//proto:training",
        "@conda//:absl",
    ],
)

cc_library(
    name = "batch",
    srcs = [
        "networks/batch.cc",
        "networks/parameters.cc",
    ],
    hdrs = [
        "losses/minibatch.h",
        "networks/batch.h",
        "networks/parameters.h",
    ],
    deps = [":torch_interface"],
)

cc_library(
    name = "critic_file",
    srcs = ["networks/critic_file.cc"],
    hdrs = ["networks/critic_file.h"],
    copts = COLD,
    visibility = FRONTS,
    deps = [
        "//agents:bot",
        "//env:critic",
    ],
)

cc_library(
    name = "experience",
    srcs = [
        "rollout/critic_inputs.cc",
        "rollout/experience.cc",
        "rollout/head_targets.cc",
        "rollout/observer.cc",
    ],
    hdrs = [
        "rollout/critic_inputs.h",
        "rollout/experience.h",
        "rollout/head_targets.h",
        "rollout/look_ahead_row.h",
        "rollout/observer.h",
        "rollout/rollout_sums.h",
        "rollout/shortlist.h",
    ],
    copts = ["-O3"],
    visibility = TESTS,
    deps = [
        ":batch",
        ":critic_file",
        "//proto:training",
    ],
)

cc_library(
    name = "load_torch",
    srcs = [
        "load_torch.cc",
        "networks/module_plan.cc",
    ],
    hdrs = [
        "load_torch.h",
        "networks/module_plan.h",
    ],
    linkopts = ["-ldl"],
    deps = [
        ":batch",
        "@conda//:absl",
    ],
)

cc_library(
    name = "rollout",
    srcs = [
        "learner.cc",
        "networks/stored_network.cc",
        "rollout/actor.cc",
        "rollout/adviser.cc",
        "rollout/behaviour.cc",
        "rollout/hand_plan.cc",
        "rollout/logged_hands.cc",
        "rollout/opponent_pool.cc",
        "rollout/rare_hands.cc",
        "rollout/style.cc",
    ],
    hdrs = [
        "learner.h",
        "networks/stored_network.h",
        "rollout/actor.h",
        "rollout/adviser.h",
        "rollout/anchor.h",
        "rollout/behaviour.h",
        "rollout/hand_plan.h",
        "rollout/logged_hands.h",
        "rollout/opponent_pool.h",
        "rollout/rare_hands.h",
        "rollout/streams.h",
        "rollout/style.h",
        "rollout/workers.h",
    ],
    deps = [
        ":config",
        ":experience",
        "//agents:roster",
        "//base:json_reader",
        "//env:vector",
        "//eval:arena",
        "//logs",
        "@conda//:absl",
    ],
)

cc_library(
    name = "cpu_learner",
    srcs = glob(["cpu/*.cc"]) + ["losses/loss_gradients.cc"],
    hdrs = glob(["cpu/*.h"]) + [
        "losses/dual.h",
        "losses/loss_gradients.h",
    ],
    copts = [
        "-O3",
        # These let loops with a square root or a comparison use vectors.
        "-fno-math-errno",
        "-fno-trapping-math",
        # Wide vectors pass only between inlined functions, so no ABI applies.
        "-Wno-psabi",
    ],
    deps = [
        ":architectures",
        ":load_torch",
        ":rollout",
    ],
)

cc_library(
    name = "device_learner",
    srcs = glob(
        ["device/*.cc"],
        exclude = ["device/device_check.cc"],
    ),
    hdrs = glob(
        ["device/*.h"],
        exclude = ["device/device_check.h"],
    ),
    deps = [
        ":load_torch",
        ":rollout",
        "@conda//:boost",
    ],
)

cc_library(
    name = "trainer",
    srcs = [
        "first_checkpoint.cc",
        "networks/calibration.cc",
        "networks/calibration.h",
        "networks/value_network.cc",
        "room_list.cc",
        "running_statistics.cc",
        "starting_point.cc",
        "trainer.cc",
    ],
    hdrs = [
        "first_checkpoint.h",
        "gather.h",
        "networks/value_network.h",
        "room_list.h",
        "running_statistics.h",
        "starting_point.h",
        "trainer.h",
    ],
    copts = COLD,
    visibility = TESTS,
    deps = [
        ":cpu_learner",
        ":device_learner",
        "//eval:random_rooms",
    ],
)

cc_library(
    name = "device_check",
    srcs = ["device/device_check.cc"],
    hdrs = ["device/device_check.h"],
    copts = COLD,
    visibility = FRONTS,
    deps = [":trainer"],
)

cc_library(
    name = "run",
    srcs = glob(["run/*.cc"]),
    hdrs = glob(["run/*.h"]),
    copts = COLD,
    visibility = FRONTS,
    deps = [
        ":trainer",
        "//eval:metrics_file",
        "//proto:tensorboard",
        "@conda//:absl",
    ],
)
