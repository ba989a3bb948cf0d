"""What IPython gives every notebook. The real one is slow to load, and may not be installed."""

import _io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]
loops: "list[Any]" = []


class Inert:
    """Rich output and IPython's settings: whatever is done to it does nothing."""

    def __init__(self, *args: "Any", **named: "Any") -> None:
        pass

    def __call__(self, *args: "Any", **named: "Any") -> "Inert":
        return Inert()

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return Inert()


class Shell(Inert):
    def __init__(self, names: "dict[str, Any]") -> None:
        self.user_ns = names
        self.root = os.getcwd()
        self.uncaptured: list[Any] = []

    def run_line_magic(self, name: str, line: str = "") -> None:
        words = [word for word in self.expanded(line).split() if not word.startswith("-")]
        if name == "run" and words:
            path = words[0].strip("\"'")
            # Another notebook is here as the script that the grader made of it.
            path = path if path.endswith((".py", ".ipynb")) else path + ".py"
            with open(path, "rb") as file:
                exec(compile(file.read(), path, "exec"), self.user_ns)
        elif name == "cd":
            # A folder of the author's own machine stands for the one that the run has.
            folder = os.path.abspath(" ".join(words).strip("\"'"))
            if folder.startswith(self.root) and os.path.isdir(folder):
                os.chdir(folder)

    def system(self, command: str) -> "list[str]":
        """What a command shows is not part of what the program prints."""
        with os.popen(f"exec </dev/null 2>/dev/null; {self.expanded(command)}") as output:
            return output.read().splitlines()

    getoutput = system

    def expanded(self, line: str) -> str:
        """With the values of the variables in braces. As in IPython, a line that cannot be is left."""
        try:
            return line.format_map(self.user_ns)
        except (LookupError, ValueError, AttributeError):
            return line

    def start_capture(self) -> None:
        self.uncaptured.append(sys.stdout)
        sys.stdout = _io.StringIO()

    def end_capture(self) -> None:
        sys.stdout = self.uncaptured.pop()


def display(*items: "Any", **options: "Any") -> None:
    for item in items:
        if not isinstance(item, Inert):
            print(repr(item))


class Module(Inert):
    """Any module of IPython. `display` is both a module and the function in it."""

    def __init__(self, shell: Shell) -> None:
        self.get_ipython = lambda: shell
        self.display = self.core = self
        self.__name__ = "IPython"
        self.__all__ = ["display", "clear_output", "HTML", "Markdown", "Math", "Latex", "Image"]

    def __call__(self, *items: "Any", **options: "Any") -> "Any":
        display(*items)


def built_ins(names: "dict[str, Any]") -> "dict[str, Any]":
    module = Module(Shell(names))
    real_import = __import__

    # Only the notebook gets the stand-in: a library would take it for a running IPython.
    def import_module(name: str, globals: "Any" = None, *others: "Any", **named: "Any") -> "Any":
        if globals is names and name.split(".")[0] == "IPython":
            return module
        return real_import(name, globals, *others, **named)

    provided = {"display": display, "get_ipython": module.get_ipython, "In": [""], "Out": {}}
    if hook.request["imports_ipython"]:
        provided["__import__"] = import_module
    return provided


def cells_of(source: bytes) -> "list[bytes]":
    """Each cell, after enough empty lines for its own to keep their numbers."""
    lines = source.split(b"\n")
    starts = [start - 1 for start in hook.request["cells"]]
    ends = [*starts[1:], len(lines)]
    return [b"\n" * start + b"\n".join(lines[start:end]) for start, end in zip(starts, ends)]


def wait_for(cell: "Any") -> None:
    """Cells that `await` share one event loop."""
    import asyncio

    if not loops:
        loops.append(asyncio.new_event_loop())
    loops[0].run_until_complete(cell)
