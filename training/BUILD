# Self-play. LibTorch's headers are slow to compile, so only the few files that
# call it include them.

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
    "networks/graph_module.cc",
    "networks/parameters.cc",
    "networks/stored_network.cc",
    "networks/value_network.cc",
]

cc_library(
    name = "process_group",
    srcs = ["process_group.cc"],
    hdrs = ["process_group.h"],
    visibility = FRONTS,
    deps = [":tensors"],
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
    ],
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
    srcs = ["config.cc"],
    hdrs = ["config.h"],
    visibility = FRONTS,
    deps = [
        ":architectures",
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
        "losses/losses.h",
        "losses/minibatch.h",
        "networks/batch.h",
        "networks/parameters.h",
    ],
    deps = ["//agents:network"],
)

cc_library(
    name = "experience",
    srcs = [
        "rollout/critic_inputs.cc",
        "rollout/experience.cc",
    ],
    hdrs = [
        "rollout/critic_inputs.h",
        "rollout/experience.h",
        "rollout/shortlist.h",
    ],
    copts = ["-O3"],
    visibility = TESTS,
    deps = [
        ":batch",
        "//env:critic",
        "//proto:training",
    ],
)

cc_library(
    name = "stored_network",
    srcs = ["networks/stored_network.cc"],
    hdrs = ["networks/stored_network.h"],
    deps = [
        ":architectures",
        ":experience",
        "//agents:checkpoint",
    ],
)

cc_library(
    name = "tensors",
    hdrs = [
        "networks/guarded.h",
        "networks/tensors.h",
    ],
    deps = [
        "//base",
        "@conda//:torch",
    ],
)

cc_library(
    name = "graph_module",
    srcs = [
        "networks/graph_module.cc",
        "networks/torch_ops.h",
    ],
    hdrs = ["networks/graph_module.h"],
    deps = [
        ":batch",
        ":tensors",
        "@conda//:absl",
    ],
)

cc_library(
    name = "rollout",
    srcs = [
        "rollout/actor.cc",
        "rollout/hand_plan.cc",
        "rollout/logged_hands.cc",
        "rollout/opponent_pool.cc",
        "rollout/rare_hands.cc",
        "rollout/style.cc",
    ],
    hdrs = [
        "rollout/actor.h",
        "rollout/anchor.h",
        "rollout/hand_plan.h",
        "rollout/logged_hands.h",
        "rollout/opponent_pool.h",
        "rollout/rare_hands.h",
        "rollout/streams.h",
        "rollout/style.h",
        "rollout/teacher.h",
        "rollout/workers.h",
    ],
    deps = [
        ":config",
        ":stored_network",
        "//agents:roster",
        "//base:json_reader",
        "//env:vector",
        "//eval:arena",
        "//logs",
        "@conda//:absl",
    ],
)

cc_library(
    name = "learner",
    hdrs = [
        "learner.h",
        "optimizer_settings.h",
    ],
    deps = [
        ":process_group",
        ":rollout",
    ],
)

cc_library(
    name = "cpu_learner",
    srcs = glob(["cpu/*.cc"]) + ["losses/loss_gradients.cc"],
    hdrs = glob(["cpu/*.h"]) + ["losses/loss_gradients.h"],
    copts = [
        "-O3",
        # These let loops with a square root or a comparison use vectors.
        "-fno-math-errno",
        "-fno-trapping-math",
    ],
    deps = [
        ":graph_module",
        ":learner",
    ],
)

cc_library(
    name = "device_learner",
    srcs = ["device/device_learner.cc"],
    hdrs = glob(["device/*.h"]) + ["losses/policy_loss.h"],
    deps = [
        ":graph_module",
        ":learner",
    ],
)

cc_library(
    name = "trainer",
    srcs = [
        "first_checkpoint.cc",
        "networks/calibration.cc",
        "networks/calibration.h",
        "networks/value_network.cc",
        "networks/value_network.h",
        "trainer.cc",
    ],
    hdrs = [
        "first_checkpoint.h",
        "trainer.h",
    ],
    visibility = TESTS,
    deps = [
        ":cpu_learner",
        ":device_learner",
    ],
)

cc_library(
    name = "run",
    srcs = glob(["run/*.cc"]),
    hdrs = glob(["run/*.h"]),
    visibility = FRONTS,
    deps = [
        ":trainer",
        "//eval:metrics_file",
        "//proto:tensorboard",
        "@conda//:absl",
    ],
)
