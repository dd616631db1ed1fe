"""Sources and built files, laid out together as they are installed."""

def _file_tree(ctx):
    links = []
    for target, place in ctx.attr.files.items():
        for file in target.files.to_list():
            path = place + file.basename if place.endswith("/") else place
            path = path.replace("**", file.short_path)
            link = ctx.actions.declare_file(ctx.label.name + "/" + path)
            ctx.actions.symlink(output = link, target_file = file)
            links.append(link)
    return DefaultInfo(files = depset(links), runfiles = ctx.runfiles(links))

file_tree = rule(
    doc = "A folder, named as the target is, of links to files.",
    implementation = _file_tree,
    attrs = {
        "files": attr.label_keyed_string_dict(
            doc = "Each target's path, or its folder if that ends in a slash. " +
                  "`**` stands for a file's path in the project.",
            allow_files = True,
        ),
    },
)
