load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "rules_file_test",
    size = "small",
    srcs = ["rules_file_test.cc"],
    data = [
        "//:example_rooms",
        "//:pages",
        "//proto:rules.proto",
        "//rooms:files",
    ],
    deps = [
        "//proto:rules",
        "//proto:rules_file",
        "//proto:rules_reference",
        "//tests/support:results",
        "@conda//:gtest_main",
    ],
)
