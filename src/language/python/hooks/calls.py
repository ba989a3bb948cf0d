"""The adapter for `calls` and `code`: loads the student's definitions, then runs the teacher's.

Once the file is loaded we send `ready`, and then for each statement of `calls` one of these:

    value     what it gave
    raised    the exception's classes, its traceback and its message
    missing   the name that was not found, and the names that there are
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]
send = hook.values.send
encode = hook.values.encode
describe = hook.values.describe

# Our frames under the student's: the adapter's script, `main`, and those of the session or of the
# loader, with room to spare.
OUR_FRAMES = 8


def main() -> None:
    request = hook.request
    try:
        statements = [compiled(text) for text in request["calls"] or [request["code"]]]
    except SyntaxError as error:
        send("'fault'", repr(f"Python cannot read line {error.lineno} of a statement of the case: {error.msg}"))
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

    names = hook.session.Namespace(student)
    if request["code"]:
        run_code(statements[0], names, loader)
    for statement, form in zip(statements, request["forms"]):
        answer(statement, form, names, loader)


def compiled(text: str) -> "Any":
    return hook.prompt.Doctest(text) if text.startswith(">>>") else hook.session.Statement(text)


def answer(statement: "Any", form: "dict[str, Any]", names: "Any", loader: "Any") -> None:
    try:
        result = statement.run(names)
        encoder = hook.values.Encoder(form["fields"], form["unread"], reads_iterators=True)
        send("'value'", "None" if form["quiet"] else encoder.encode(result))
    except Exception as error:
        if not report_missing(error, loader):
            report_raised(error, loader)


def run_code(code: "Any", names: "Any", loader: "Any") -> None:
    try:
        code.run(names)
    except Exception as error:
        if not report_missing(error, loader):
            sys.exit(describe(error).rstrip())


def student_as_a_module() -> "Any":
    """Names the module as an import would, so that `if __name__ == "__main__"` is skipped."""
    file_name = os.path.basename(hook.request["source"])
    module = type(sys)(file_name[: -len(".py")])
    vars(module)["__builtins__"] = __builtins__
    student = hook.student.Student(vars(module))
    sys.modules.setdefault(module.__name__, module)
    return student


def report_missing(error: Exception, loader: "Any") -> bool:
    """Returns False, having sent nothing, unless the error is that the student lacks a name."""
    missing = hook.session.as_missing(error)
    if missing is None:
        return False
    name, other_names = missing.args
    syntax_error = loader.error_defining(name)
    if syntax_error:
        sys.exit(describe(syntax_error).rstrip())
    send("'missing'", encode(name), encode(other_names), encode(loader.first_error))
    return True


def report_raised(error: Exception, loader: "Any") -> None:
    # A name that is not defined may be the result of a top-level statement that failed.
    earlier = loader.first_error if isinstance(error, NameError) else ""
    # Endless recursion is a RuntimeError by descent, but never the one that a case asks for.
    kinds = [RecursionError] if isinstance(error, RecursionError) else type(error).__mro__
    classes = [kind.__name__ for kind in kinds]
    send("'raised'", encode(classes), encode(earlier + describe(error)), encode(message_of(error)))


def message_of(error: Exception) -> str:
    # A broken __str__ of the student's must not cost a case that compares no message.
    try:
        return str(error)
    except Exception:
        return ""
