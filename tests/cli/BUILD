load("//tests/support:pytest.bzl", "UNSANITIZED", "package_test", "program_test")

program_test(
    name = "serve_and_export_test",
    size = "medium",
    srcs = [
        "export_test.py",
        "http_test.py",
        "operations_test.py",
        "serve_test.py",
    ],
    data = [
        "service.py",
        "//models:bots",
        "//tests/compatibility:version_1/bot.zimo",
    ],
)

program_test(
    name = "exec_test",
    size = "medium",
    srcs = ["exec_test.py"],
    data = ["service.py"],
)

program_test(
    name = "requests_test",
    size = "medium",
    srcs = ["requests_test.py"],
    data = [
        "service.py",
        "//tests/compatibility:snapshots_1",
    ],
)

package_test(
    name = "outputs_test",
    size = "medium",
    srcs = ["outputs_test.py"],
    data = ["//models:bots"],
)

program_test(
    name = "commands_test",
    size = "medium",
    srcs = [
        "botzone_test.py",
        "commands_test.py",
        "evidence_test.py",
        "rooms_test.py",
    ],
    data = ["//models:bots"],
    # One case caps its memory, as below.
    target_compatible_with = UNSANITIZED,
)

program_test(
    name = "limits_test",
    size = "medium",
    srcs = ["limits_test.py"],
    # A sanitizer reserves far more memory than the cap.
    target_compatible_with = UNSANITIZED,
)
