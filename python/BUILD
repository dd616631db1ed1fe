# The `zimo` Python package, which also carries the programs and the C library.

load("//tools:cc.bzl", "cc_binary", "cc_library")
load("//tools:file_tree.bzl", "file_tree")

# It needs no library but the C runtime and shows no symbol but its entry, so it
# can share a process with any PyTorch, JAX, Protobuf or libstdc++.
cc_binary(
    name = "_core.so",
    srcs = [
        "native/agents.cc",
        "native/binding.h",
        "native/environments.cc",
        "native/environments.h",
        "native/examples.cc",
        "native/module.cc",
        "native/networks.cc",
        "native/python_calls.cc",
        "native/python_calls.h",
        "native/seated.cc",
        "native/suits.cc",
        "native/vector.cc",
    ],
    linkopts = [
        "-l:libstdc++.a",
        "-Wl,--strip-debug",
        "-Wl,--version-script=$(location native/core.lds)",
    ],
    linkshared = True,
    deps = [
        "native/core.lds",
        ":seated_tables",
        "//agents:decide",
        "//agents:exec",
        "//agents:roster",
        "//env:query",
        "//env:vector",
        "//eval:arena",
        "//logs:examples",
        "//training:critic_file",
        "@python//:nanobind",
    ],
)

cc_library(
    name = "seated_tables",
    srcs = ["native/seated_tables.cc"],
    hdrs = ["native/seated_tables.h"],
    deps = [
        "//env:vector",
        "//eval:arena",
    ],
)

filegroup(
    name = "modules",
    srcs = glob(["zimo/*.py*"]) + ["zimo/py.typed"],
)

filegroup(
    name = "nn_modules",
    srcs = glob(["zimo/nn/*.py"]),
)

# A folder to put on Python's path.
file_tree(
    name = "site",
    files = {
        ":_core.so": "zimo/",
        ":modules": "zimo/",
        ":nn_modules": "zimo/nn/",
        "zimo_launcher.py": "zimo_launcher.py",
        "zimo_torch.py": "zimo_torch.py",
        "zimo-torch.sh": "zimo/bin/zimo-torch",
        "//cli:libzimo_torch.so": "zimo/lib/",
        "//cli:libzimo_train.so": "zimo/bin/",
        "//training:torch_sources": "zimo/src/**",
        "//sdk/c_api:libraries": "zimo/lib/",
        "//sdk/c_api:zimo.h": "zimo/include/",
        "//models:bots": "zimo/models/",
        "//cli:zimo": "zimo/bin/",
        "//cli:zimo-train": "zimo/bin/",
    },
    visibility = ["//tests:__subpackages__"],
)

# As much of that as compiles the trainer's library for another PyTorch.
file_tree(
    name = "torch_site",
    files = {
        "zimo_torch.py": "zimo_torch.py",
        "//training:torch_sources": "zimo/src/**",
    },
)

filegroup(
    name = "example_programs",
    srcs = glob(["examples/*.py"]),
    visibility = ["//tests:__subpackages__"],
)
