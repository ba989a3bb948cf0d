"""What IPython gives every notebook. The real one is slow to load, and may not be installed.

The grader has already made a script of the notebook's cells, in which a magic or a `!command` is a
call on `get_ipython()`. Here that returns a `Shell`, which does the few things that can change what
a program prints. Everything else of IPython is `Inert`.
"""

import _io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]

# Runs a command with no input, and drops its errors.
QUIETLY = "{} <NUL 2>NUL" if os.name == "nt" else "exec </dev/null 2>/dev/null; {}"
QUOTES = "\"'"

# The cells' shared event loop, in a list that is empty until a cell awaits.
event_loops: "list[Any]" = []


class Inert:
    """Rich output and IPython's settings: whatever is done to it does nothing."""

    def __init__(self, *args: "Any", **named: "Any") -> None:
        pass

    def __call__(self, *args: "Any", **named: "Any") -> "Inert":
        return Inert()

    def __getattr__(self, name: str) -> "Inert":
        # Python and libraries probe for special methods, and would believe that we have them all.
        if name.startswith("__"):
            raise AttributeError(name)
        return Inert()


class Shell(Inert):
    """What `get_ipython()` returns."""

    def __init__(self, names: "dict[str, Any]") -> None:
        self.user_ns = names
        self.root = os.getcwd()
        # What stdout was before each `%%capture` that is still open.
        self.uncaptured: list[Any] = []

    def run_line_magic(self, name: str, line: str = "") -> None:
        """Carries out `%run` and `%cd`, without their options, and ignores any other magic."""
        words = [word for word in self.expanded(line).split() if not word.startswith("-")]
        if name == "run" and words:
            path = script_path(words[0])
            with open(path, "rb") as file:
                exec(compile(file.read(), path, "exec"), self.user_ns)
        elif name == "cd":
            self.change_folder(" ".join(words))

    def change_folder(self, written: str) -> None:
        """Carries out `%cd`, unless the folder is not in the run, as on the author's machine."""
        folder = os.path.abspath(written.strip(QUOTES))
        if folder.startswith(self.root) and os.path.isdir(folder):
            os.chdir(folder)

    def system(self, command: str) -> "list[str]":
        """Runs a `!command`. What it shows is not part of what the program prints."""
        with os.popen(QUIETLY.format(self.expanded(command))) as output:
            return output.read().splitlines()

    getoutput = system

    def expanded(self, line: str) -> str:
        """Fills in each `{variable}`. If that fails the line is left as it is, as in IPython."""
        try:
            return line.format_map(self.user_ns)
        except (LookupError, ValueError, AttributeError):
            return line

    def start_capture(self) -> None:
        self.uncaptured.append(sys.stdout)
        sys.stdout = _io.StringIO()

    def end_capture(self) -> None:
        sys.stdout = self.uncaptured.pop()


def script_path(written: str) -> str:
    """Returns the file that `%run` means. An `.ipynb` here already holds a script."""
    path = written.strip(QUOTES)
    return path if path.endswith((".py", ".ipynb")) else path + ".py"


def display(*items: "Any", **options: "Any") -> None:
    for item in items:
        if not isinstance(item, Inert):
            print(repr(item))


class Module(Inert):
    """Any module of IPython. `display` is both a module and the function in it."""

    def __init__(self, shell: Shell) -> None:
        self.get_ipython = lambda: shell
        self.display = self
        self.core = self
        self.__name__ = "IPython"
        self.__all__ = ["display", "clear_output", "HTML", "Markdown", "Math", "Latex", "Image"]

    def __call__(self, *items: "Any", **options: "Any") -> "Any":
        display(*items)


def built_ins(names: "dict[str, Any]") -> "dict[str, Any]":
    """Returns the built-ins to add for a notebook whose globals are `names`."""
    module = Module(Shell(names))
    real_import = __import__

    # Only the notebook gets our module: a library would take it for a running IPython.
    def import_module(name: str, globals: "Any" = None, *others: "Any", **named: "Any") -> "Any":
        if globals is names and name.split(".")[0] == "IPython":
            return module
        return real_import(name, globals, *others, **named)

    provided = {"display": display, "get_ipython": module.get_ipython, "In": [""], "Out": {}}
    if hook.request["imports_ipython"]:
        provided["__import__"] = import_module
    return provided


def cells_of(source: bytes) -> "list[bytes]":
    """Splits the script into cells, each padded with empty lines to keep its line numbers."""
    lines = source.split(b"\n")
    starts = [start - 1 for start in hook.request["cells"]]
    ends = [*starts[1:], len(lines)]
    return [b"\n" * start + b"\n".join(lines[start:end]) for start, end in zip(starts, ends)]


def wait_for(cell: "Any") -> None:
    """Runs a cell that awaits to its end, in the event loop that all cells share."""
    import asyncio

    if not event_loops:
        event_loops.append(asyncio.new_event_loop())
    event_loops[0].run_until_complete(cell)
