load("//tests/support:program_test.bzl", "program_test")

program_test(
    name = "serve_and_export_test",
    size = "medium",
    srcs = [
        "export_test.py",
        "serve_test.py",
    ],
    data = ["//models:bots"],
)
