"""The adapter that answers call cases: loads the student's definitions, then runs each statement.

A statement, such as `total([1, 2])`, is evaluated here node by node and not by `eval`. That tells a
function that the student never wrote from a NameError inside one, and shows what a call did to its
arguments. Once the file is loaded we send `ready`, and then for each statement one of these:

    value     what it gave
    raised    the exception's classes, and its traceback
    missing   the name that was not found, and the names that there are
"""

import _ast
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]
send = hook.values.send
encode = hook.values.encode
describe = hook.values.describe

# The only built-ins that a call may use, or a missing `max` would be answered by Python's own.
ALLOWED_BUILT_INS = {"str": str, "repr": repr, "len": len, "set": set, "inf": float("inf"), "nan": float("nan")}
COLLECTIONS = {_ast.List: list, _ast.Tuple: tuple, _ast.Set: set}
# Our frames under the student's: the adapter's script, `main`, and three of the session's or the
# loader's, with room for nested calls.
OUR_FRAMES = 8


def main() -> None:
    texts = hook.request["calls"]
    try:
        trees: Any = [compile(text, "<case>", "exec", _ast.PyCF_ONLY_AST) for text in texts]
    except SyntaxError as error:
        send("'fault'", repr(f"Python cannot read the case's call {error.text}: {error.msg}"))
        return
    student = student_as_a_module()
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
        statement = tree.body[0]
        try:
            send("'value'", session.run(statement, text))
        except Missing as missing:
            report_missing(missing, loader)
        except Exception as error:
            report_raised(error, loader)


def student_as_a_module() -> "Any":
    """Names the module as an import would, so that `if __name__ == "__main__"` is skipped."""
    file_name = os.path.basename(hook.request["source"])
    module = type(sys)(file_name[: -len(".py")])
    vars(module)["__builtins__"] = __builtins__
    student = hook.student.Student(vars(module))
    sys.modules.setdefault(module.__name__, module)
    return student


def report_missing(missing: "Missing", loader: "Any") -> None:
    name, other_names = missing.args
    syntax_error = loader.error_defining(name)
    if syntax_error:
        sys.exit(describe(syntax_error).rstrip())
    send("'missing'", encode(name), encode(other_names), encode(loader.first_error))


def report_raised(error: Exception, loader: "Any") -> None:
    # A name that is not defined may be the result of a top-level statement that failed.
    earlier = loader.first_error if isinstance(error, NameError) else ""
    classes = [kind.__name__ for kind in type(error).__mro__]
    send("'raised'", encode(classes), encode(earlier + describe(error)))


class Missing(BaseException):
    """Raised for a name that the student lacks, with that name and the names that there are."""


class Session:
    """The statements of one case, and the variables that they assign."""

    def __init__(self, student: "Any") -> None:
        self.student = student
        self.variables: dict[str, Any] = {}

    def run(self, statement: "Any", text: str) -> str:
        """Runs a statement and returns its encoded value: None for an assignment or after a `;`."""
        result = self.evaluate(statement.value)
        if isinstance(statement, _ast.Assign):
            target: Any = statement.targets[0]
            self.variables[target.id] = result
            return "None"
        return "None" if text.endswith(";") else encode(result)

    def evaluate(self, node: "Any") -> "Any":
        if isinstance(node, _ast.Call):
            return self.call(node)
        if isinstance(node, _ast.Name):
            return {**ALLOWED_BUILT_INS, **self.variables}[node.id]
        if isinstance(node, _ast.Subscript):
            index: Any = node.slice
            # Before Python 3.9 the index comes wrapped in another node.
            if type(index).__name__ == "Index":
                index = index.value
            return self.evaluate(node.value)[self.evaluate(index)]
        if isinstance(node, _ast.UnaryOp):
            number = self.evaluate(node.operand)
            return -number if isinstance(node.op, _ast.USub) else number
        if isinstance(node, _ast.Dict):
            return dict(zip(map(self.evaluate, node.keys), map(self.evaluate, node.values)))
        if type(node) in COLLECTIONS:
            return COLLECTIONS[type(node)](map(self.evaluate, node.elts))
        # The grader has checked the statement, so only a constant is left.
        return node.value

    def call(self, node: "Any") -> "Any":
        function = self.callee(node.func)
        arguments = [self.evaluate(argument) for argument in node.args]
        # Empty, and so never compared, unless the case forbids a call to change its arguments.
        encoded_before = [encode(argument) for argument in arguments] if hook.request["keeps_arguments"] else []
        result = function(*arguments)
        for position, (before, argument) in enumerate(zip(encoded_before, arguments), 1):
            if encode(argument) != before:
                send("'changed'", str(position), before, encode(argument))
        return result

    def callee(self, node: "Any") -> "Any":
        """Finds the function of `name(...)`, or the method of `target.name(...)`."""
        if isinstance(node, _ast.Name):
            return self.find_function(node.id)
        target = self.evaluate(node.value)
        if not hasattr(target, node.attr):
            public = [name for name in dir(target) if name[0] != "_"]
            raise Missing(f"{type(target).__name__}.{node.attr}", public)
        return getattr(target, node.attr)

    def find_function(self, name: str) -> "Any":
        student = self.student
        # `total = total(numbers)` at the top level leaves the function only in `defined`.
        for names in (self.variables, student.names, student.defined, student.supplied, ALLOWED_BUILT_INS):
            if callable(names.get(name)):
                return names[name]
        known = {**student.names, **student.defined}
        public = [other for other, item in known.items() if callable(item) and other[0] != "_"]
        raise Missing(name, public)
