# Answering other programs: the HTTP server, and the decision service.

load("//tools:cc.bzl", "cc_library")

package(default_visibility = [
    "//cli:__pkg__",
    "//tests:__subpackages__",
    "//web:__pkg__",
])

cc_library(
    name = "http_server",
    srcs = [
        "capacity.cc",
        "http_head.cc",
        "http_message.cc",
        "http_server.cc",
    ],
    hdrs = [
        "capacity.h",
        "http_connection.h",
        "http_head.h",
        "http_message.h",
        "http_server.h",
    ],
    deps = [
        "//base",
        "//base:container_limits",
        "//base:thread_pool",
        "@conda//:absl",
        "@conda//:boost",
        "@conda//:boost_url",
    ],
)

cc_library(
    name = "decide_service",
    srcs = [
        "decide_service.cc",
        "served_agent.cc",
    ],
    hdrs = [
        "decide_service.h",
        "served_agent.h",
    ],
    deps = [
        "//agents:decide",
        "//agents:roster",
    ],
)

cc_library(
    name = "service_monitor",
    srcs = [
        "line_log.cc",
        "service_metrics.cc",
        "service_monitor.cc",
    ],
    hdrs = [
        "line_log.h",
        "service_metrics.h",
        "service_monitor.h",
    ],
    deps = [
        ":decide_service",
        ":http_server",
        "@conda//:absl",
        "@conda//:prometheus",
    ],
)
