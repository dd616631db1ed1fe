load("//tests/support:pytest.bzl", "INSTALLER_VARIABLES", "package_test")

package_test(
    name = "api_test",
    size = "medium",
    srcs = [
        "advantages_test.py",
        "aec_test.py",
        "agents_test.py",
        "gym_test.py",
        "imports_test.py",
        "measure_losses_test.py",
        "own_loop_test.py",
        "pickle_test.py",
        "pins_test.py",
        "players_test.py",
        "positions_test.py",
        "queries_test.py",
        "vector_test.py",
    ],
    data = [
        "conftest.py",
        "policies.py",
        "//:pins",
        "//tools:measure_losses.py",
    ],
)

package_test(
    name = "torch_test",
    size = "medium",
    srcs = [
        "logs_test.py",
        "nn_test.py",
    ],
    data = [
        "conftest.py",
        "//python:example_programs",
        "//tests/compatibility:modules_1.pt",
    ],
)

package_test(
    name = "train_test",
    size = "medium",
    srcs = [
        "distributed_test.py",
        "train_test.py",
    ],
    data = [
        "conftest.py",
        "ranks.py",
        "//proto:checkpoint_sources",
        "//tests/compatibility:version_3/bot_with_heads.zimo",
    ],
)

package_test(
    name = "distributed_recovery_test",
    size = "enormous",
    srcs = ["distributed_recovery_test.py"],
    data = ["ranks.py"],
    tags = ["full"],
)

package_test(
    name = "packages_test",
    size = "large",
    srcs = ["packages_test.py"],
    data = [
        "installing.py",
        "//:pages",
        "//:pins",
        "//tests/compatibility:version_3/bot_with_heads.zimo",
        "//tools:environments.sh",
        "//tools:packaging",
    ],
    env_inherit = INSTALLER_VARIABLES,
    tags = ["local"],
)

# It builds the checkout again, with the user's caches and package manager.
package_test(
    name = "install_test",
    size = "enormous",
    srcs = ["install_test.py"],
    data = ["installing.py"],
    env_inherit = [
        "HOME",
        "MAMBA_ROOT_PREFIX",
        "PATH",
        "SSL_CERT_FILE",
    ],
    tags = [
        "external",
        "full",
        "local",
    ],
)

package_test(
    name = "conda_test",
    size = "large",
    srcs = ["conda_test.py"],
    data = [
        "//tools:environments.sh",
        "//tools/environments:cmake.yml",
        "//tools/environments:conda.yml",
    ],
    env_inherit = INSTALLER_VARIABLES,
    tags = [
        "full",
        "local",
    ],
)
