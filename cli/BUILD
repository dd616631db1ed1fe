# The command line: thin fronts over the libraries.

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
    # CLI11 is slow to optimize, and runs once.
    copts = ["-O1"],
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
        "commands.h",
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
        exclude = ["train_command.cc"],
    ),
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
        "//eval:report",
        "//eval:soak",
        "//eval:throughput",
        "//logs",
        "//proto:rules_file",
        "//sdk:sdk_folder",
        "//sdk/onnx",
        "//serve:decide_service",
        "//serve:http_server",
        "//serve:service_monitor",
        "//web:game_service",
        "//web:site",
        "@conda//:absl",
    ],
)

cc_library(
    name = "train_command",
    srcs = [
        "train_command.cc",
        "train_summary.cc",
        "train_summary.h",
    ],
    hdrs = ["train_command.h"],
    visibility = ["//python:__subpackages__"],
    deps = [
        ":command",
        "//proto:rules_file",
        "//proto:text_proto",
        "//training:config",
        "//training:process_group",
        "//training:run",
        "@conda//:absl",
    ],
)

cc_binary(
    name = "zimo-train",
    srcs = ["train_main.cc"],
    visibility = ["//:__subpackages__"],
    deps = [":train_command"],
)
