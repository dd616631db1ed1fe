# What CI runs again under the sanitizers.

# With --config=asan, which includes UndefinedBehaviorSanitizer.
test_suite(
    name = "sanitized",
    tests = [
        ":threaded",
        "//tests/agents:agents_test",
        "//tests/env:env_test",
        "//tests/env/observation:observation_test",
        "//tests/fuzz:fuzz_test",
    ],
)

# With --config=tsan: the pool, the vector environment, the C API, the server and
# the CPU learner.
test_suite(
    name = "threaded",
    tests = [
        "//tests/agents:runtime_test",
        "//tests/base:base_test",
        "//tests/env:random_play_test",
        "//tests/env:vector_test",
        "//tests/serve:server_test",
        "//tests/training:cpu_learner_test",
    ],
)
