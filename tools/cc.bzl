"""Bazel's C++ rules, with each target's sources compiled as one (a unity build).

Most of a source file's compile time goes on the headers that it shares with its
neighbours: JSON, Protobuf, GoogleTest and the standard library. Reading those
once for a target is several times quicker than once for each file.

The price is that two sources of one target cannot give the same name to
different things, even in unnamed namespaces. The compiler says so if they do.
"""

# For code on which no measured speed depends. It compiles sooner than at -O2.
COLD = ["-O1"]

def _joined_source(ctx):
    out = ctx.actions.declare_file(ctx.label.name + ".cc")
    ctx.actions.write(out, "".join([
        "#include \"%s\"\n" % path
        for path in ctx.attr.paths
    ]))
    return DefaultInfo(files = depset([out]))

joined_source = rule(
    doc = "A source file that includes others.",
    implementation = _joined_source,
    attrs = {"paths": attr.string_list()},
)

def _define(native_rule, name, srcs = [], copts = [], deps = [], **kwargs):
    sources = [src for src in srcs if src.endswith(".cc")]
    if len(sources) > 1:
        joined_source(
            name = name + "_joined",
            paths = [native.package_name() + "/" + src for src in sources],
        )
        native.cc_library(name = name + "_parts", textual_hdrs = sources)
        srcs = [src for src in srcs if src not in sources] + [name + "_joined"]
        deps = deps + [name + "_parts"]

        # GCC takes an included source for a header, where this would be a fault.
        copts = copts + ["-Wno-subobject-linkage"]
    native_rule(name = name, srcs = srcs, copts = copts, deps = deps, **kwargs)

def cc_library(name, **kwargs):
    _define(native.cc_library, name, **kwargs)

def cc_binary(name, **kwargs):
    _define(native.cc_binary, name, **kwargs)

def cc_test(name, copts = COLD, **kwargs):
    _define(native.cc_test, name, copts = copts, **kwargs)
