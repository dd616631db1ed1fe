"""Python tests, run by the build environment's pytest."""

load("@conda//:environment.bzl", "PREFIX")

def pytest(name, srcs, data = [], args = [], **kwargs):
    """A test of the `zimo` package, which is on the path as it is installed.

    Args:
      name: The test's name.
      srcs: The files that hold the tests.
      data: Other files that they read or import.
      args: More arguments for pytest.
      **kwargs: Passed on to sh_test.
    """
    native.sh_test(
        name = name,
        srcs = ["//tools:pytest.sh"],
        args = args + ["$(rootpath %s)" % src for src in srcs],
        data = srcs + data + ["//python:site"],
        env = {"ZIMO_BUILD_PREFIX": PREFIX},
        # An ordinary Python cannot load an instrumented module.
        target_compatible_with = select({
            "//tools:sanitized": ["@platforms//:incompatible"],
            "//conditions:default": [],
        }),
        **kwargs
    )
