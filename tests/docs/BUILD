load("//tests/support:pytest.bzl", "package_test")
load("//tools:cc.bzl", "cc_test")

# Each torchrun example loads PyTorch four times, so that page stands apart.
[
    package_test(
        name = name,
        size = "large",
        srcs = ["examples_test.py"],
        args = ["-k '%s'" % pages],
        data = [
            "stand_in.py",
            "//:pages",
            "//python:example_programs",
        ],
        tags = tags,
    )
    for name, pages, tags in [
        ("examples_test", "not distributed.md", []),
        (
            "torchrun_examples_test",
            "distributed.md",
            ["full"],
        ),
    ]
]

# The numbered C++ block of a page, to #include.
[
    genrule(
        name = name,
        srcs = ["//:docs/" + page],
        outs = [name + ".inc"],
        cmd = "awk '/^```/ { on = /^```cpp/ && ++n == %d; next } on' $< > $@ && test -s $@" % number,
    )
    for name, page, number in [
        ("new_architecture", "networks.md", 1),
        ("play_at_random", "vector-env.md", 1),
        ("reset_table", "vector-env.md", 2),
        ("rule_test", "rules/adding-a-variant.md", 1),
    ]
]

cc_test(
    name = "cpp_examples_test",
    size = "small",
    srcs = [
        "cpp_examples_test.cc",
        "new_architecture.inc",
        "play_at_random.inc",
        "reset_table.inc",
        "rule_test.inc",
    ],
    deps = [
        "//agents:network",
        "//env:vector",
        "//tests/support",
        "//training:architectures",
        "@conda//:gtest_main",
    ],
)
