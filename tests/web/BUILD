# browser/ is run by `./zimo test-browser`.

load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "web_test",
    size = "small",
    srcs = glob(["*_test.cc"]),
    deps = [
        "//agents:scripted",
        "//logs:audit",
        "//tests/support",
        "//tests/support:results",
        "//web:game_service",
        "//web:site",
    ],
)
