# The projects of docs/cpp-project.md, built outside the checkout.

load("@conda//:environment.bzl", "PREFIX")
load("//tests/support:pytest.bzl", "INSTALLER_VARIABLES")

[
    # buildifier: disable=native-sh-test
    sh_test(
        name = name,
        size = size,
        srcs = ["//tools:run_python.sh"],
        args = [
            "-k '%s'" % cases,
            "$(rootpath project_test.py)",
        ],
        data = ["project_test.py"],
        env = {"ZIMO_BUILD_PREFIX": PREFIX},
        env_inherit = INSTALLER_VARIABLES,
        # It reads the whole checkout, so no earlier result can stand in.
        tags = tags + [
            "external",
            "local",
        ],
    )
    for name, size, cases, tags in [
        ("project_test", "large", "needs_nothing", []),
        (
            "built_project_test",
            "enormous",
            "builds",
            ["full"],
        ),
    ]
]
