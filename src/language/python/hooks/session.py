"""Runs the teacher's statements, with the student's names in reach.

The statements have globals of their own, so that `items = [1]` in a case cannot change an `items`
that the student's functions use. Every name is looked up through `Namespace`, which is how a
function that the student never wrote is told from a NameError inside one.
"""

import _ast
import builtins
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]

# Under this file name, the statements' frames are left out of tracebacks as ours are.
FILE_NAME = hook.HERE + "/case"
# The names that values are written with.
CONSTANTS = {"inf": float("inf"), "nan": float("nan")}
BuiltInFunction = type(len)


class Missing(NameError):
    """Raised for a name that the student lacks, with that name and the names that there are."""


class Namespace(dict):  # type: ignore[type-arg]
    """The globals of the statements. It holds next to nothing, so each lookup is `__missing__`."""

    def __init__(self, student: "Any") -> None:
        super().__init__(__name__="case", __builtins__=builtins, __checked__=checked)
        self.student = student
        self.variables: dict[str, Any] = {}
        # The names that a `global` statement has said are the student's to assign.
        self.shared: set[str] = set()
        # The names that the current statement calls.
        self.called: set[str] = set()

    def __setitem__(self, name: str, value: "Any") -> None:
        names = self.student.names if name in self.shared else self.variables
        names[name] = value

    def __delitem__(self, name: str) -> None:
        del self.variables[name]

    def __missing__(self, name: str) -> "Any":
        student = self.student
        scopes = [self.variables, student.names, student.defined, student.supplied, CONSTANTS]
        if name not in hook.request["own_built_ins"]:
            scopes.append(vars(builtins))
        found = [names[name] for names in scopes if name in names]
        # `total = total(numbers)` and `list = []` hide a function, which is still the one to call.
        is_called = name in self.called
        for item in found:
            if callable(item) or not is_called:
                return item
        known = {**student.names, **student.defined}
        others = [other for other, item in known.items() if callable(item) or not is_called]
        raise Missing(name, [other for other in others if other[0] != "_"])


class Statement:
    """One statement of a case, or all of its `code`. Making it may raise a SyntaxError."""

    def __init__(self, text: str) -> None:
        tree: Any = compile(text, FILE_NAME, "exec", _ast.PyCF_ONLY_AST)
        self.parts = [Part(node) for node in tree.body]

    def run(self, names: Namespace) -> "Any":
        """Runs the statement, and returns the value of the expression that it ends in, if any."""
        result = None
        for part in self.parts:
            names.called = part.called
            names.shared |= part.shared
            result = eval(part.code, names)
        return result


class Part:
    """One of Python's own statements, of which a line of a case may have several."""

    def __init__(self, node: "Any") -> None:
        self.called = {call.func.id for call in calls_in(node) if isinstance(call.func, _ast.Name)}
        self.shared = set(node.names if isinstance(node, _ast.Global) else ())
        if hook.request["keeps_arguments"]:
            check_calls(node)
        if isinstance(node, _ast.Expr):
            self.code = compile(_ast.Expression(node.value), FILE_NAME, "eval")
        else:
            self.code = compile(_ast.Module([node], []), FILE_NAME, "exec")


def calls_in(tree: "Any", skipping: "tuple[type, ...]" = ()) -> "list[Any]":
    calls = []
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, _ast.Call):
            calls.append(node)
        if not isinstance(node, skipping):
            pending += hook.loading.children_of(node)
    return calls


def check_calls(node: "Any") -> None:
    """Turns `f(x)` into `__checked__(f)(x)`, except inside the teacher's own definitions."""
    for call in calls_in(node, skipping=(*hook.trees.DEFINITIONS, _ast.Lambda)):
        place = hook.trees.place_of(call)
        call.func = _ast.Call(_ast.Name("__checked__", _ast.Load(), **place), [call.func], [], **place)


def checked(function: "Any") -> "Any":
    """Wraps one of the student's functions, to report each argument that a call of it changes."""
    if isinstance(function, BuiltInFunction):
        return function

    def call(*args: "Any", **named: "Any") -> "Any":
        arguments = [*args, *named.values()]
        encoded = [hook.values.encode(argument) for argument in arguments]
        result = function(*args, **named)
        for position, (before, argument) in enumerate(zip(encoded, arguments), 1):
            after = hook.values.encode(argument)
            if after != before:
                hook.values.send("'changed'", str(position), before, after)
        return result

    return call


def as_missing(error: BaseException) -> "Missing | None":
    """Returns what the statement itself asked for and the student lacks, if that is the error."""
    if isinstance(error, Missing):
        return error
    entry: Any = error.__traceback__
    while entry.tb_next:
        entry = entry.tb_next
    if not isinstance(error, AttributeError) or entry.tb_frame.f_code.co_filename != FILE_NAME:
        return None
    # Its text is "'Stack' object has no attribute 'top'", or the like for a class or a module.
    start, has_none, end = str(error).partition(" has no attribute ")
    if not has_none or "'" not in start:
        return None
    name = start.split("'")[1] + "." + end.strip("'")
    # Before Python 3.10 the error does not hold the object.
    others = dir(error.obj) if hasattr(error, "obj") else []
    return Missing(name, [other for other in others if other[0] != "_"])
