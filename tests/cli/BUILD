load("//tests/support:program_test.bzl", "program_test")
load("//tools:pytest.bzl", "pytest")

program_test(
    name = "serve_and_export_test",
    size = "medium",
    srcs = [
        "export_test.py",
        "serve_test.py",
    ],
    data = ["//models:bots"],
)

pytest(
    name = "commands_test",
    size = "medium",
    srcs = ["commands_test.py"],
)

program_test(
    name = "limits_test",
    size = "medium",
    srcs = ["limits_test.py"],
    # A sanitizer reserves far more memory than the cap.
    target_compatible_with = select({
        "//tools:sanitized": ["@platforms//:incompatible"],
        "//conditions:default": [],
    }),
)
