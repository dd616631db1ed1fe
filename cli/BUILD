# The command line: thin fronts over the libraries.

load("//tools:cc.bzl", "COLD", "cc_binary", "cc_library")

cc_library(
    name = "command",
    srcs = [
        "command.cc",
        "file_use.cc",
        "output.cc",
        "output_file.cc",
        "progress.cc",
        "stop_signal.cc",
    ],
    hdrs = [
        "command.h",
        "file_use.h",
        "output.h",
        "output_file.h",
        "progress.h",
        "stop_signal.h",
        "train_flags.h",
    ],
    copts = COLD,
    deps = [
        "//agents:roster",
        "//base",
        "//base:input_file",
        "//base:thread_pool",
        "//proto:rules_file",
        "@conda//:absl",
        "@conda//:archive",
        "@conda//:cli11",
        "@conda//:indicators",
    ],
)

cc_binary(
    name = "zimo",
    srcs = [
        "answer_file.cc",
        "answer_file.h",
        "bots_own_rules.h",
        "check_device_flags.h",
        "commands.h",
        "default_rules.cc",
        "default_rules.h",
        "eval_text.cc",
        "eval_text.h",
        "exec_flags.h",
        "hand_arguments.cc",
        "hand_arguments.h",
        "hangup_signal.cc",
        "hangup_signal.h",
        "main.cc",
    ] + glob(
        ["*_command.cc"],
        exclude = [
            "check_device_command.cc",
            "train_command.cc",
        ],
    ),
    copts = COLD,
    visibility = ["//:__subpackages__"],
    deps = [
        ":command",
        "//agents:checkpoint",
        "//agents:exec",
        "//agents:roster",
        "//base:json_reader",
        "//env:query",
        "//env:table",
        "//eval:analysis",
        "//eval:arena",
        "//eval:economy",
        "//eval:random_rooms",
        "//eval:report",
        "//eval:soak",
        "//eval:throughput",
        "//logs:audit",
        "//proto:rules_file",
        "//sdk:sdk_folder",
        "//sdk/botzone",
        "//sdk/botzone:upload",
        "//sdk/onnx",
        "//serve:decide_service",
        "//serve:http_server",
        "//serve:service_monitor",
        "//web:game_service",
        "//web:site",
        "@conda//:absl",
    ],
)

cc_binary(
    name = "libzimo_train.so",
    srcs = [
        "check_device_command.cc",
        "check_device_flags.h",
        "train_command.cc",
        "train_command.h",
        "train_library.cc",
        "train_summary.cc",
        "train_summary.h",
    ],
    copts = COLD,
    linkopts = ["-Wl,--no-undefined"],
    linkshared = True,
    visibility = ["//:__subpackages__"],
    deps = [
        ":command",
        "//proto:rules_file",
        "//proto:text_proto",
        "//training:config",
        "//training:device_check",
        "//training:run",
        "@conda//:absl",
    ],
)

cc_binary(
    name = "zimo-train",
    srcs = ["train_main.cc"],
    data = [":libzimo_train.so"],
    linkopts = ["-ldl"],
    visibility = ["//:__subpackages__"],
)

# For the pinned PyTorch. python/zimo_torch.py compiles it for any other.
cc_binary(
    name = "libzimo_torch.so",
    linkopts = ["-Wl,--no-undefined"],
    linkshared = True,
    visibility = ["//:__subpackages__"],
    deps = ["//training:torch_library"],
)
