exports_files([
    "embed.sh",
    "pytest.sh",
])

config_setting(
    name = "sanitized",
    define_values = {"sanitized": "true"},
    visibility = ["//tests:__subpackages__"],
)
