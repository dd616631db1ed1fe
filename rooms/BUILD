# The presets. Each is an ordinary rules file, whose heading names it for menus.

filegroup(
    name = "files",
    srcs = glob(["*.textproto"]) + ["presets.txt"],
    visibility = ["//tests:__subpackages__"],
)

# The files as C++ literals. The top CMakeLists.txt writes the same.
genrule(
    name = "literals",
    srcs = [
        ":files",
        "presets.txt",
    ],
    outs = ["room_files.inc"],
    cmd = """
        list=$(location presets.txt)
        while read -r name; do
          printf '{"%s", R"room(' "$$name"
          cat "$$(dirname "$$list")/$$name.textproto"
          printf ')room"},\\n'
        done <"$$list" >$@
    """,
    visibility = ["//env:__pkg__"],
)
