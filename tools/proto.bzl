"""C++ code for Protocol Buffers, from the build environment's protoc."""

load(":cc.bzl", "COLD")

def cc_proto(name, src, deps = [], visibility = None):
    """A library that gives `#include "<package>/<file>.pb.h"`.

    Args:
      name: The library's name.
      src: The .proto file.
      deps: The cc_proto targets that it imports, as ":name" or
        "//package:name".
      visibility: The library's visibility.
    """
    stem = src.removesuffix(".proto")
    native.filegroup(
        name = name + "_sources",
        srcs = [src] + [dep + "_sources" for dep in deps],
        visibility = visibility,
    )
    native.genrule(
        name = name + "_generate",
        srcs = [src, name + "_sources"],
        outs = [stem + ".pb.cc", stem + ".pb.h"],
        cmd = "$(location @conda//:bin/protoc) --proto_path=. " +
              "--cpp_out=$(GENDIR) $(location %s)" % src,
        tools = ["@conda//:bin/protoc"],
    )
    native.cc_library(
        name = name,
        srcs = [stem + ".pb.cc"],
        hdrs = [stem + ".pb.h"],
        copts = COLD + ["-w"],
        visibility = visibility,
        deps = deps + ["@conda//:protobuf"],
    )
