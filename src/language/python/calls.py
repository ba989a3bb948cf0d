"""Answers call cases: loads the student's definitions, then runs each statement."""

import _ast
import _signal  # type: ignore[import-not-found]
import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]
program = hook.program
send, encode = program.send, program.encode

# Anything else must be the student's, or a missing `max` would be answered by Python's own.
HELPERS = {"str": str, "repr": repr, "len": len, "set": set, "inf": float("inf"), "nan": float("nan")}
COLLECTIONS = {_ast.List: list, _ast.Tuple: tuple, _ast.Set: set}
# The part of the CPU limit that top-level code may take before it is cut short.
LOADING_SHARE = 0.6


class Abandoned(BaseException):
    """Ends a top-level statement that waits for input or runs on and on."""


class Missing(BaseException):
    """A name that the statement asks for, and the names there are instead."""


def guard_handlers(node: "Any") -> None:
    """A bare `except` around input() would otherwise ask again for ever."""
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        for child in getattr(node, field, ()):
            guard_handlers(child)
    if isinstance(node, _ast.ExceptHandler):
        node.body.insert(0, program.our_call("check", node))


def statements_of(student: "Any") -> "list[Any]":
    """Each top-level statement, compiled alone so that one that fails costs no other."""
    tree = student.parse()
    guard_handlers(tree)
    # Compiling the whole finds the errors that Python would, and the __future__ flags.
    flags = compile(tree, student.path, "exec").co_flags & 0x1000000
    modules = ((node, _ast.Module([node], [])) for node in tree.body)
    return [(node, compile(module, student.path, "exec", flags)) for node, module in modules]


def is_called_in_a_function(name: str, statements: "list[Any]") -> bool:
    pending = [(node, False) for node, _ in statements]
    while pending:
        node, is_inside = pending.pop()
        if is_inside and isinstance(node, _ast.Call) and getattr(node.func, "id", None) == name:
            return True
        is_inside = is_inside or isinstance(node, (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.Lambda))
        children = (
            node if isinstance(node, list) else [getattr(node, key, None) for key in getattr(node, "_fields", ())]
        )
        pending.extend((child, is_inside) for child in children)
    return False


def load(student: "Any") -> str:
    """Runs the top level for its definitions alone. Returns the first error that it passed over."""

    def abandon(*_: "Any") -> "Any":
        student.abandoning = True
        raise Abandoned

    def check() -> None:
        if student.abandoning:
            raise Abandoned

    def ask(*prompt: "Any") -> str:
        return abandon() if loading else real_input(*prompt)

    statements = statements_of(student)
    loading, real_input, first_error = True, input, ""
    budget = hook.request["cpu_seconds"] * LOADING_SHARE
    student.check, student.reporting, vars(builtins)["input"] = check, False, ask
    saved, nowhere = [os.dup(0), os.dup(1)], os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    _signal.signal(_signal.SIGPROF, abandon)
    for node, code in statements:
        is_import = isinstance(node, (_ast.Import, _ast.ImportFrom))
        try:
            _signal.setitimer(_signal.ITIMER_PROF, 0 if is_import else budget)
            exec(code, student.names)
            _signal.setitimer(_signal.ITIMER_PROF, 0)
        except BaseException as error:
            if _signal.setitimer(_signal.ITIMER_PROF, 0)[0] == 0 and not is_import:
                budget /= 4
            if is_import and isinstance(error, (ImportError, SyntaxError)):
                raise
            if isinstance(error, Exception) and not first_error:
                first_error = program.describe(error)
        student.abandoning = False
    # `sum = 0` in the script would otherwise break a function that calls the built-in.
    for name in student.names.keys() & vars(builtins).keys():
        if not callable(student.names[name]) and is_called_in_a_function(name, statements):
            del student.names[name]
    sys.stdout.flush()
    for descriptor, copy in enumerate(saved):
        os.dup2(copy, descriptor)
    loading, student.reporting = False, True
    student.called.clear()
    return first_error


class Session:
    def __init__(self, student: "Any") -> None:
        self.student = student
        self.results: dict[str, Any] = {}

    def find(self, name: str) -> "Any":
        student = self.student
        # `total = total(numbers)` at the top level leaves the function only in `defined`.
        for names in (self.results, student.names, student.defined, student.supplied, HELPERS):
            if callable(names.get(name)):
                return names[name]
        raise Missing(name, [name for name in student.defined if name[0] != "_"])

    def callee(self, node: "Any") -> "Any":
        if isinstance(node, _ast.Name):
            return self.find(node.id)
        target = self.evaluate(node.value)
        if not hasattr(target, node.attr):
            names = [name for name in dir(target) if name[0] != "_"]
            raise Missing(f"{type(target).__name__}.{node.attr}", names)
        return getattr(target, node.attr)

    def call(self, node: "Any") -> "Any":
        function = self.callee(node.func)
        args = [self.evaluate(arg) for arg in node.args]
        before = [encode(arg) for arg in args] if hook.request["keeps_arguments"] else []
        result = function(*args)
        for position, (old, arg) in enumerate(zip(before, args), 1):
            if encode(arg) != old:
                send("'changed'", str(position), old, encode(arg))
        return result

    def evaluate(self, node: "Any") -> "Any":
        if isinstance(node, _ast.Call):
            return self.call(node)
        if isinstance(node, _ast.Name):
            return {**HELPERS, **self.results}[node.id]
        if isinstance(node, _ast.Subscript):
            # Before Python 3.9 the index comes wrapped in another node.
            index = node.slice.value if type(node.slice).__name__ == "Index" else node.slice  # type: ignore[attr-defined]
            return self.evaluate(node.value)[self.evaluate(index)]
        if isinstance(node, _ast.UnaryOp):
            number = self.evaluate(node.operand)
            return -number if isinstance(node.op, _ast.USub) else number
        if isinstance(node, _ast.Dict):
            return dict(zip(map(self.evaluate, node.keys), map(self.evaluate, node.values)))
        if type(node) in COLLECTIONS:
            return COLLECTIONS[type(node)](map(self.evaluate, node.elts))
        return node.value

    def run(self, node: "Any", quiet: bool) -> str:
        result = self.evaluate(node.value)
        if isinstance(node, _ast.Assign):
            self.results[node.targets[0].id] = result  # type: ignore[attr-defined]
        return "None" if quiet else encode(result)


def main() -> None:
    texts = hook.request["calls"]
    try:
        trees: Any = [compile(text, "<case>", "exec", _ast.PyCF_ONLY_AST) for text in texts]
    except SyntaxError as error:
        send("'fault'", repr(f"Python cannot read the case's call {error.text}: {error.msg}"))
        return
    student = program.Student(os.path.basename(hook.request["source"])[:-3])
    sys.modules.setdefault(student.module.__name__, student.module)
    try:
        passed_over = load(student)
    except Exception as error:
        sys.exit(program.describe(error).rstrip())
    send("'ready'")
    session = Session(student)
    for text, tree in zip(texts, trees):
        node = tree.body[0]
        try:
            send("'value'", session.run(node, isinstance(node, _ast.Assign) or text.endswith(";")))
        except Missing as missing:
            send("'missing'", *map(encode, missing.args), encode(passed_over))
        except Exception as error:
            # A name that is not defined may be the result of a top-level statement that failed.
            earlier = passed_over if isinstance(error, NameError) else ""
            classes = [kind.__name__ for kind in type(error).__mro__]
            send("'raised'", encode(classes), encode(earlier + program.describe(error)))
