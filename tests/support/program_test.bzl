"""Tests that run the built `zimo` program as a user would, from pytest."""

load("@conda//:environment.bzl", "PREFIX")

def program_test(name, srcs, data = [], **kwargs):
    """A pytest run that can import tests.support.program.

    Args:
      name: The test's name.
      srcs: The files that hold the tests.
      data: Other files that they read or run.
      **kwargs: Passed on to sh_test.
    """
    native.sh_test(
        name = name,
        srcs = ["//tools:run_python.sh"],
        args = ["$(rootpath %s)" % src for src in srcs],
        data = srcs + data + [
            "//cli:zimo",
            "//eval/sdk:print_snapshots",
            "//tests/support:program.py",
        ],
        env = {"ZIMO_BUILD_PREFIX": PREFIX},
        **kwargs
    )
