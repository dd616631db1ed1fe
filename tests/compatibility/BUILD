# What users stored with each format version. A folder here never changes: a new
# version gets a folder of its own.

load("//tests/support:pytest.bzl", "package_test")

package_test(
    name = "stored_files_test",
    size = "medium",
    srcs = ["stored_files_test.py"],
    data = glob([
        "for_points_3/*",
        "imitation_2/**",
        "pickles_*/*",
        "positions_*/**",
        "unwinnable_2/**",
        "version_*/**",
    ]),
)

exports_files(
    [
        "modules_1.pt",
        "shipped_2/ningdu.zimo",
        "shipped_2/xian.zimo",
        "version_1/bot.zimo",
        "version_3/bot_with_heads.zimo",
    ],
    visibility = ["//tests:__subpackages__"],
)

# Snapshots of format 1: those of its docs, and a decision log of `greedy`.
filegroup(
    name = "snapshots_1",
    srcs = glob(["snapshots_1/*"]),
    visibility = ["//tests:__subpackages__"],
)

# Hands that began at a snapshot.
filegroup(
    name = "saved_tables",
    srcs = glob(["saved_tables/*"]),
    visibility = ["//tests:__subpackages__"],
)
