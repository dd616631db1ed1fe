"""Files compiled into a program."""

def cc_embed(name, srcs, function, visibility = None):
    """A library that looks up the bytes of `srcs` by base name.

    Its header, "<package>/<name>.h", declares
    `std::optional<std::string_view> zimo::<function>(std::string_view)`.

    Args:
      name: The library's name.
      srcs: The files, whose base names must differ. May be empty.
      function: The name of the look-up function.
      visibility: The library's visibility.
    """
    native.genrule(
        name = name + "_generate",
        srcs = srcs,
        outs = [name + ".cc", name + ".h"],
        cmd = "$(location //tools:embed.sh) $(GENDIR) %s/%s %s $(SRCS)" % (
            native.package_name(),
            name,
            function,
        ),
        tools = ["//tools:embed.sh"],
    )
    native.cc_library(
        name = name,
        srcs = [name + ".cc"],
        hdrs = [name + ".h"],
        visibility = visibility,
    )
