"""Runs the top level of the student's file for its definitions alone, before the calls are made.

Many files have a script below their functions, which prints, asks for input, or loops for ever. So
each top-level statement runs by itself, with stdin and stdout leading nowhere. One that fails costs
no other, and one that calls `input` or runs on and on is abandoned.
"""

import _ast
import builtins
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]
timers = hook.timers

# The part of the CPU limit that a top-level statement may take before it is cut short.
LOADING_SHARE = 0.6
# Each cut divides that budget by this, so that all the cuts together stay within the limit.
BUDGET_DIVISOR = 4
NO_TIMER = 0
STDIN = 0
STDOUT = 1
FUNCTIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.Lambda)
BuiltInFunction = type(len)


class Abandoned(BaseException):
    """Ends a top-level statement that waits for input or runs on and on."""


class Loader:
    """Runs the top level of the student's file. Call `compile`, and then `load`."""

    def __init__(self, student: "Any") -> None:
        self.student = student
        self.is_loading = True
        self.is_notebook = bool(hook.request["cells"])
        # The CPU seconds that one statement may take. A run is patient, and has no such budget,
        # when it repeats one in which a statement was cut short.
        self.budget = NO_TIMER if hook.request["patient"] else hook.request["cpu_seconds"] * LOADING_SHARE
        # The traceback of the first statement that failed, which may explain a missing name later.
        self.first_error = ""
        self.broken_cells: list[SyntaxError] = []
        # The code of each top-level statement, and whether it is an import.
        self.statements: list[tuple[Any, bool]] = []
        # The statements that `guard_handlers` adds find the exception here.
        student.Abandoned = Abandoned

    def compile(self) -> None:
        """Compiles each statement. Raises a syntax error, but in a notebook only drops its cell."""
        codes, are_imports = hook.ahead.students_file(self.student, self.compile_now)
        self.statements = list(zip(codes, are_imports))

    def compile_now(self) -> "tuple[list[Any], list[bool]]":
        path = self.student.path
        codes = []
        are_imports = []
        flags = 0
        for tree in hook.trees.parse(self.student):
            try:
                if isinstance(tree, SyntaxError):
                    raise tree
                guard_handlers(tree)
                # Compiling the whole finds the errors that Python would, and the __future__ flags.
                flags = hook.trees.compiled(tree, path, flags).co_flags
            except SyntaxError as error:
                if not self.is_notebook:
                    raise
                self.broken_cells.append(error)
                continue
            for node in tree.body:
                are_imports.append(isinstance(node, hook.trees.IMPORTS))
                codes.append(hook.trees.compiled(_ast.Module([node], []), path, flags))
        return codes, are_imports

    def load(self) -> None:
        our_built_ins = self.built_ins_for_loading()
        real_built_ins = swap(vars(builtins), our_built_ins)
        our_sleep = self.sleep_for_loading()
        real_sleep = swap(vars(time), our_sleep)
        self.student.is_reporting = False
        real_stdin, real_stdout = silence()
        fixtures = {os.path.abspath(name): read(name) for name in hook.request["fixtures"]}
        timers.signal(timers.SIGPROF, self.cut_short)

        for code, is_import in self.statements:
            self.run(code, is_import)
        self.uncover_functions()

        put_back(fixtures)
        restore("stdin", STDIN, real_stdin)
        restore("stdout", STDOUT, real_stdout)
        swap_back(vars(time), our_sleep, real_sleep)
        swap_back(vars(builtins), our_built_ins, real_built_ins)
        self.is_loading = False
        self.student.is_reporting = True
        self.student.bind_all()

    def built_ins_for_loading(self) -> "dict[str, Any]":
        real_input = input

        # The student may keep this under another name, so it must still work after loading.
        def ask(*prompt: "Any") -> "Any":
            return self.abandon() if self.is_loading else real_input(*prompt)

        # The built-in exit() closes stdin first, which the calls may need.
        return {"input": ask, "exit": sys.exit, "quit": sys.exit}

    def sleep_for_loading(self) -> "dict[str, Any]":
        """Returns a `sleep` that does not wait while loading, so a demo cannot use up the time."""
        real_sleep = time.sleep

        def sleep(seconds: float) -> None:
            real_sleep(0 if self.is_loading else seconds)

        is_already_free = not isinstance(real_sleep, BuiltInFunction)
        return {} if is_already_free else {"sleep": sleep}

    def run(self, code: "Any", is_import: bool) -> None:
        try:
            # A large library may rightly take long to import.
            timers.setitimer(timers.ITIMER_PROF, NO_TIMER if is_import else self.budget)
            self.student.runnable(code)()
            timers.setitimer(timers.ITIMER_PROF, NO_TIMER)
        except BaseException as error:
            timers.setitimer(timers.ITIMER_PROF, NO_TIMER)
            # A failed import ends a plain file. A notebook's other cells run, as they do for its
            # author.
            if is_import and isinstance(error, (ImportError, SyntaxError)) and not self.is_notebook:
                raise
            if isinstance(error, Exception) and not self.first_error:
                self.first_error = hook.values.describe(error)
        self.student.is_abandoning = False

    def abandon(self) -> "Any":
        self.student.is_abandoning = True
        raise Abandoned

    def cut_short(self, *_: "Any") -> None:
        """Handles the signal of the timer."""
        hook.values.send("'cut'")
        self.budget /= BUDGET_DIVISOR
        self.abandon()

    def uncover_functions(self) -> None:
        """Undoes a variable that hides a function which another calls, as `sum = 0` would."""
        names = self.student.names
        defined = self.student.defined
        shared = names.keys() & {*vars(builtins), *defined}
        # Every module has a `__name__` and the like, as `builtins` does.
        hiding = [name for name in shared if not callable(names[name]) and not name.startswith("__")]
        if not hiding:
            return
        called = called_in_functions(hook.trees.parse(self.student))
        for name in called.intersection(hiding):
            if name in defined:
                names[name] = defined[name]
            else:
                del names[name]

    def error_defining(self, name: str) -> "SyntaxError | None":
        """Finds the error of a broken cell that has this name, and so may have defined it."""
        cells = hook.notebook.cells_of(self.student.source) if self.broken_cells else []
        for error in self.broken_cells:
            line = error.lineno or 1
            cells_so_far = [cell for cell, start in zip(cells, hook.request["cells"]) if start <= line]
            words = cells_so_far[-1].replace(b"(", b" ").replace(b":", b" ").split()
            if name.encode() in words:
                return error
        return None


def guard_handlers(node: "Any") -> None:
    """Starts each bare `except` with `if __gabarito__.is_abandoning: raise __gabarito__.Abandoned`.

    In a loop around `input`, it would otherwise catch our exception and ask again for ever.
    """
    for block in ("body", "orelse", "finalbody", "handlers", "cases"):
        for child in getattr(node, block, ()):
            guard_handlers(child)
    # A type that is not a plain name, such as a tuple, may catch everything too.
    if isinstance(node, _ast.ExceptHandler) and getattr(node.type, "id", "BaseException") == "BaseException":
        place = hook.trees.place_of(node)
        is_abandoning = hook.trees.our_attribute(node, "is_abandoning")
        raise_again = _ast.Raise(hook.trees.our_attribute(node, "Abandoned"), None, **place)
        node.body.insert(0, _ast.If(is_abandoning, [raise_again], [], **place))


def called_in_functions(statements: "list[Any]") -> "set[str]":
    """Returns the names that are called from inside a function."""
    called = set()
    pending = [(node, False) for node in statements]
    while pending:
        node, is_inside = pending.pop()
        if is_inside and isinstance(node, _ast.Call) and isinstance(node.func, _ast.Name):
            called.add(node.func.id)
        is_inside = is_inside or isinstance(node, FUNCTIONS)
        for child in children_of(node):
            pending.append((child, is_inside))
    return called


def children_of(node: "Any") -> "list[Any]":
    """Lists a node's fields, or a list's items. A plain value has no children."""
    if isinstance(node, list):
        return node
    return [getattr(node, field, None) for field in getattr(node, "_fields", ())]


def swap(names: "dict[str, Any]", ours: "dict[str, Any]") -> "dict[str, Any]":
    """Puts our functions among a module's names, and returns those that they replaced."""
    real = {name: names[name] for name in ours}
    names.update(ours)
    return real


def swap_back(names: "dict[str, Any]", ours: "dict[str, Any]", real: "dict[str, Any]") -> None:
    """Undoes `swap`, except for a name that the student has set since."""
    for name in ours:
        if names[name] is ours[name]:
            names[name] = real[name]


def read(path: str) -> "bytes | None":
    if not os.path.isfile(path):
        return None
    with open(path, "rb") as file:
        return file.read()


def put_back(fixtures: "dict[str, bytes | None]") -> None:
    """Undoes what a demonstration wrote over the case's own files."""
    for path, content in fixtures.items():
        if content is not None and read(path) != content:
            with open(path, "wb") as file:
                file.write(content)


def silence() -> "list[int]":
    """Leads stdin and stdout nowhere. Returns copies of the two descriptors as they were."""
    copies = [os.dup(STDIN), os.dup(STDOUT)]
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, STDIN)
    os.dup2(nowhere, STDOUT)
    os.close(nowhere)
    return copies


def restore(stream_name: str, descriptor: int, copy: int) -> None:
    """Undoes `silence` for one stream of `sys`."""
    stream = getattr(sys, stream_name)
    is_closed = getattr(stream, "closed", False)
    if descriptor == STDOUT and not is_closed:
        # What the script printed may still be in the buffer, and must go nowhere too.
        stream.flush()
    os.dup2(copy, descriptor)
    os.close(copy)
    # The script may have closed the stream as it ended, and the calls need it open.
    if is_closed:
        mode = "w" if descriptor == STDOUT else "r"
        setattr(sys, stream_name, open(descriptor, mode, closefd=False))  # noqa: SIM115
