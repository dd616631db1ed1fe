cc_test(
    name = "cases_test",
    size = "small",
    srcs = ["cases_test.cc"],
    data = glob(["cases/*.jsonl"]),
    deps = [
        "//base",
        "//env:query",
        "//env:table",
        "@conda//:gtest_main",
    ],
)
