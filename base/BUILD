# Small tools with no mahjong in them.

load("//tools:cc.bzl", "cc_library")

package(default_visibility = ["//:__subpackages__"])

# What the shipped runtime uses: the standard library and header-only JSON.
cc_library(
    name = "base",
    srcs = [
        "file.cc",
        "format_version.cc",
        "json.cc",
        "text.cc",
    ],
    hdrs = [
        "bits.h",
        "byte_vector.h",
        "checksum.h",
        "file.h",
        "format_version.h",
        "json.h",
        "json_fwd.h",
        "prefetch.h",
        "random.h",
        "small_vector.h",
        "status.h",
        "text.h",
        "utf8.h",
        "version.h",
        "wide_bytes.h",
        "wide_code.h",
    ],
    deps = ["//third_party:json"],
)

cc_library(
    name = "input_file",
    srcs = ["input_file.cc"],
    hdrs = ["input_file.h"],
    deps = [
        ":base",
        "@conda//:archive",
        "@conda//:icu",
        "@conda//:zlib",
    ],
)

cc_library(
    name = "json_reader",
    srcs = ["json_reader.cc"],
    hdrs = ["json_reader.h"],
    deps = [":input_file"],
)

cc_library(
    name = "container_limits",
    srcs = ["container_limits.cc"],
    hdrs = ["container_limits.h"],
)

cc_library(
    name = "thread_pool",
    srcs = ["thread_pool.cc"],
    hdrs = ["thread_pool.h"],
    implementation_deps = [":container_limits"],
    linkopts = ["-pthread"],
    deps = [":base"],
)

cc_library(
    name = "child_process",
    srcs = ["child_process.cc"],
    hdrs = ["child_process.h"],
    local_defines = ["BOOST_PROCESS_USE_STD_FS"],
    deps = [
        ":base",
        "@conda//:boost",
    ],
)
