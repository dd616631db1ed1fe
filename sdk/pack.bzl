"""The SDK's files, built into the program."""

load("@conda//:environment.bzl", "PREFIX")

_SourcesInfo = provider("A library's sources, and its dependencies'.", fields = ["files"])

def _collect(_target, ctx):
    own = ctx.rule.files.srcs + ctx.rule.files.hdrs + ctx.rule.files.textual_hdrs
    return _SourcesInfo(files = depset(
        [file for file in own if file.is_source or file.extension == "inc"],
        transitive = [dep[_SourcesInfo].files for dep in ctx.rule.attr.deps],
    ))

_sources = aspect(implementation = _collect, attr_aspects = ["deps"])

def _packed_sdk(ctx):
    out = ctx.actions.declare_file(ctx.label.name + ".pic.o")
    inputs = ctx.files.srcs + ctx.attr.library[_SourcesInfo].files.to_list()
    ctx.actions.run(
        executable = ctx.file._pack,
        arguments = [PREFIX, out.path] + [file.path for file in inputs],
        inputs = inputs,
        outputs = [out],
        mnemonic = "PackSdk",
        use_default_shell_env = True,
    )
    return DefaultInfo(files = depset([out]))

packed_sdk = rule(
    doc = "An object file that holds `srcs` and every source of `library`.",
    implementation = _packed_sdk,
    attrs = {
        "library": attr.label(aspects = [_sources]),
        "srcs": attr.label_list(allow_files = True),
        "_pack": attr.label(default = ":pack.sh", allow_single_file = True),
    },
)
