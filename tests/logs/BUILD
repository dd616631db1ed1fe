load("//tests/support:pytest.bzl", "package_test")
load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "referee_test",
    size = "medium",
    srcs = ["referee_test.cc"],
    deps = [
        "//logs:audit",
        "//tests/support",
        "@conda//:gtest_main",
    ],
)

package_test(
    name = "commands_test",
    size = "medium",
    srcs = [
        "audit_test.py",
        "contest_test.py",
        "imitate_test.py",
    ],
)
