"""Runs the top level of the student's file for its definitions alone, before its functions are called."""

import _ast
import _signal  # type: ignore[import-not-found]
import builtins
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]

# The part of the CPU limit that a top-level statement may take before it is cut short.
LOADING_SHARE = 0.6
IMPORTS = (_ast.Import, _ast.ImportFrom)
FUNCTIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.Lambda)


class Abandoned(BaseException):
    """Ends a top-level statement that waits for input or runs on and on."""


class Loader:
    def __init__(self, student: "Any") -> None:
        self.student = student
        self.is_loading = True
        self.is_notebook = bool(hook.request["cells"])
        # No limit, when the case is run again because a statement was cut short.
        self.budget = 0 if hook.request["patient"] else hook.request["cpu_seconds"] * LOADING_SHARE
        self.first_error = ""
        self.broken_cells: list[SyntaxError] = []
        self.statements: list[tuple[Any, Any]] = []
        student.Abandoned = Abandoned

    def compile(self) -> None:
        """Each top-level statement alone, so that one that fails costs no other."""
        flags = 0
        for tree in self.student.parse():
            try:
                if isinstance(tree, SyntaxError):
                    raise tree
                guard_handlers(tree)
                # Compiling the whole finds the errors that Python would, and the __future__ flags.
                flags = self.student.compiled(tree, flags).co_flags
            except SyntaxError as error:
                if not self.is_notebook:
                    raise
                self.broken_cells.append(error)
                continue
            for node in tree.body:
                self.statements.append((node, self.student.compiled(_ast.Module([node], []), flags)))

    def load(self) -> None:
        student = self.student
        real = {name: vars(builtins)[name] for name in ("input", "exit", "quit")}

        def ask(*prompt: "Any") -> "Any":
            return self.abandon() if self.is_loading else real["input"](*prompt)

        # The built-in exit() closes stdin first, which the calls may need.
        ours = {"input": ask, "exit": sys.exit, "quit": sys.exit}
        vars(builtins).update(ours)
        student.reporting = False
        saved = silence()
        real_sleep = time.sleep

        # A demonstration that pauses for its reader would use up the time that the calls have.
        def sleep(seconds: float) -> None:
            real_sleep(0 if self.is_loading else seconds)

        # Unless `free_sleep` has already replaced it.
        if isinstance(real_sleep, type(len)):
            vars(time)["sleep"] = sleep
        _signal.signal(_signal.SIGPROF, self.cut_short)
        for node, code in self.statements:
            self.run(node, code)
        self.uncover_functions()
        restore(saved)
        if time.sleep is sleep:
            vars(time)["sleep"] = real_sleep
        vars(builtins).update({name: real[name] for name in real if vars(builtins)[name] is ours[name]})
        self.is_loading = False
        student.reporting = True
        student.bind_all()

    def run(self, node: "Any", code: "Any") -> None:
        is_import = isinstance(node, IMPORTS)
        try:
            _signal.setitimer(_signal.ITIMER_PROF, 0 if is_import else self.budget)
            self.student.runnable(code)()
            _signal.setitimer(_signal.ITIMER_PROF, 0)
        except BaseException as error:
            _signal.setitimer(_signal.ITIMER_PROF, 0)
            # A notebook's other cells run all the same, as they do for its author.
            if is_import and isinstance(error, (ImportError, SyntaxError)) and not self.is_notebook:
                raise
            if isinstance(error, Exception) and not self.first_error:
                self.first_error = hook.values.describe(error)
        self.student.abandoning = False

    def abandon(self) -> "Any":
        self.student.abandoning = True
        raise Abandoned

    def cut_short(self, *_: "Any") -> None:
        hook.values.send("'cut'")
        self.budget /= 4
        self.abandon()

    def uncover_functions(self) -> None:
        """`sum = 0` in the script would otherwise break a function that calls the built-in."""
        names, defined = self.student.names, self.student.defined
        hiding = [name for name in names.keys() & {*vars(builtins), *defined} if not callable(names[name])]
        called = called_in_functions([node for node, _ in self.statements]) if hiding else set()
        for name in called.intersection(hiding):
            if name in defined:
                names[name] = defined[name]
            else:
                del names[name]

    def error_defining(self, name: str) -> "SyntaxError | None":
        """The error of the cell that would have defined this name."""
        with open(self.student.path, "rb") as file:
            cells = hook.notebook.cells_of(file.read()) if self.broken_cells else []
        for error in self.broken_cells:
            started = [cell for cell, start in zip(cells, hook.request["cells"]) if start <= (error.lineno or 1)]
            words = started[-1].replace(b"(", b" ").replace(b":", b" ").split()
            if name.encode() in words:
                return error
        return None


def guard_handlers(node: "Any") -> None:
    """A bare `except` around input() would otherwise ask again for ever."""
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        for child in getattr(node, field, ()):
            guard_handlers(child)
    if isinstance(node, _ast.ExceptHandler) and getattr(node.type, "id", "BaseException") == "BaseException":
        at = hook.student.place_of(node)
        again = _ast.Raise(hook.student.our_attribute(node, "Abandoned"), None, **at)
        node.body.insert(0, _ast.If(hook.student.our_attribute(node, "abandoning"), [again], [], **at))


def called_in_functions(statements: "list[Any]") -> "set[str]":
    called = set()
    pending = [(node, False) for node in statements]
    while pending:
        node, is_inside = pending.pop()
        if is_inside and isinstance(node, _ast.Call) and isinstance(node.func, _ast.Name):
            called.add(node.func.id)
        is_inside = is_inside or isinstance(node, FUNCTIONS)
        children = (
            node if isinstance(node, list) else [getattr(node, key, None) for key in getattr(node, "_fields", ())]
        )
        pending.extend((child, is_inside) for child in children)
    return called


def silence() -> "list[int]":
    """Leads stdin and stdout nowhere. Returns copies of what they were."""
    saved = [os.dup(0), os.dup(1)]
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    os.close(nowhere)
    return saved


def restore(saved: "list[int]") -> None:
    """The script may have closed a stream as it ended, and the calls need it open."""
    for name, descriptor, mode in (("stdin", 0, "r"), ("stdout", 1, "w")):
        stream = getattr(sys, name)
        is_closed = getattr(stream, "closed", False)
        if mode == "w" and not is_closed:
            stream.flush()
        os.dup2(saved[descriptor], descriptor)
        os.close(saved[descriptor])
        if is_closed:
            setattr(sys, name, open(descriptor, mode, closefd=False))  # noqa: SIM115
