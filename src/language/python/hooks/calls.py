"""Answers call cases: loads the student's definitions, then runs each statement."""

import _ast
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]
send, encode, describe = hook.values.send, hook.values.encode, hook.values.describe

# Anything else must be the student's, or a missing `max` would be answered by Python's own.
HELPERS = {"str": str, "repr": repr, "len": len, "set": set, "inf": float("inf"), "nan": float("nan")}
COLLECTIONS = {_ast.List: list, _ast.Tuple: tuple, _ast.Set: set}
# The adapter's script, `main`, and three of the session's or the loader's; with room for nested calls.
OUR_FRAMES = 8


class Missing(BaseException):
    """A name that the statement asks for, and the names there are instead."""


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
        known = {**student.names, **student.defined}
        raise Missing(name, [other for other, item in known.items() if callable(item) and other[0] != "_"])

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
    module = type(sys)(os.path.basename(hook.request["source"])[:-3])
    vars(module)["__builtins__"] = __builtins__
    student = hook.student.Student(vars(module))
    sys.modules.setdefault(module.__name__, module)
    hook.student.Frames.lend(OUR_FRAMES)
    loader = hook.loading.Loader(student)
    try:
        loader.compile()
        loader.load()
    except Exception as error:
        sys.exit(describe(error).rstrip())
    send("'ready'")
    session = Session(student)
    for text, tree in zip(texts, trees):
        node = tree.body[0]
        try:
            send("'value'", session.run(node, isinstance(node, _ast.Assign) or text.endswith(";")))
        except Missing as missing:
            broken = loader.error_defining(missing.args[0])
            if broken:
                sys.exit(describe(broken).rstrip())
            send("'missing'", *map(encode, missing.args), encode(loader.first_error))
        except Exception as error:
            # A name that is not defined may be the result of a top-level statement that failed.
            earlier = loader.first_error if isinstance(error, NameError) else ""
            classes = [kind.__name__ for kind in type(error).__mro__]
            send("'raised'", encode(classes), encode(earlier + describe(error)))
