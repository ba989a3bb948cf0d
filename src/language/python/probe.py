"""Prints what the grader needs to know of this interpreter, one fact a line.

`interpreter.rs` reads the lines in the order that `main` prints them.
"""

import os
import site
import sys


def main() -> None:
    print(sys.executable)
    print(sys.version.split()[0])
    print(" ".join(standard_modules()))
    print(user_base())
    paths = import_paths()
    print("\t".join(path for path in paths if holds_packages(path)))
    # Each of the remaining lines is a path that a run must be able to read.
    for prefix in (sys.prefix, sys.base_prefix):
        for part in ("bin", "lib", "lib64", "pyvenv.cfg"):
            print(os.path.join(prefix, part))
    for path in paths:
        print(path)


def standard_modules() -> "list[str]":
    """Lists the modules that come with Python. Before 3.10 it has no such list."""
    return sorted(getattr(sys, "stdlib_module_names", ()))


def user_base() -> "str | None":
    """Returns where `pip install --user` has put packages, or "" if it has put none."""
    if site.ENABLE_USER_SITE and os.path.isdir(site.USER_SITE or ""):
        return site.USER_BASE
    return ""


def import_paths() -> "list[str]":
    """Lists where an import may look. After `pip install -e`, that may be outside sys.path."""
    finders = [module for name, module in sys.modules.items() if name.startswith("__editable__")]
    editable = [path for finder in finders for path in getattr(finder, "MAPPING", {}).values()]
    # The mapping does not say whether a path is a package or a single module.
    as_modules = [path + ".py" for path in editable]
    return [*filter(os.path.isabs, sys.path), *editable, *as_modules]


def holds_packages(path: str) -> bool:
    """Whether the path is no part of the standard library, which may hold `site-packages`."""
    standard_library = os.path.dirname(os.__file__)
    # Windows also looks in the whole installation's folder.
    if path in (sys.prefix, sys.base_prefix):
        return False
    return not path.startswith(standard_library) or "-packages" in path


main()
