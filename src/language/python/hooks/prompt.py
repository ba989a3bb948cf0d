"""Runs a doctest's statements as Python's prompt would, and prints the session.

We are told no answer. The grader compares what is printed here with the doctest as it was written.
"""

import _ast
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]

PROMPT = ">>>"
PROMPT_WIDTH = 4
# Under a statement, this says that an exception is an answer and not a crash.
TRACEBACK = "Traceback (most recent call last):\n"


class Globals(dict):  # type: ignore[type-arg]
    """A copy of the student's globals, as in doctest, since an example may look in `vars()`."""

    def __init__(self, names: "Any") -> None:
        super().__init__(names.student.names)
        self.further = names

    def __missing__(self, name: str) -> "Any":
        return self.further[name]


class Example:
    def __init__(self, text: str) -> None:
        self.may_raise = text.endswith("\n" + TRACEBACK)
        self.prompted = text[: -len(TRACEBACK)] if self.may_raise else text
        self.source = "".join(line[PROMPT_WIDTH:] + "\n" for line in self.prompted.split("\n"))
        # A syntax error that is not the answer is the teacher's, and has to show before anything runs.
        self.code = None if self.may_raise else self.compiled()

    def compiled(self) -> "Any":
        tree: Any = compile(self.source, hook.session.FILE_NAME, "exec", _ast.PyCF_ONLY_AST)
        return compile(_ast.Interactive(tree.body), hook.session.FILE_NAME, "single")

    def run(self, names: "Any") -> None:
        try:
            exec(self.code or self.compiled(), names)
        except (Exception, SystemExit) as error:
            if not self.may_raise:
                raise
            message = error.msg if isinstance(error, SyntaxError) else hook.calls.message_of(error)
            print(TRACEBACK + class_of(error) + (f": {message}" if message else ""))


class Doctest:
    """All of a case's examples. Making it may raise a SyntaxError."""

    def __init__(self, text: str) -> None:
        pieces = ("\n" + text[:-1]).split("\n" + PROMPT)[1:]
        self.examples = [Example(f"{PROMPT}{piece}\n") for piece in pieces]

    def run(self, names: "Any") -> None:
        share_the_students_module(names.student.path)
        scope = Globals(names)
        for example in self.examples:
            print(example.prompted, end="")
            example.run(scope)
        # A program that exits in a statement with no output has printed all that is expected too.
        hook.values.send("'finished'")


def share_the_students_module(path: str) -> None:
    """The file is there under each name that the exercise accepts. Importing one must not run it again."""
    folder, own_name = os.path.split(os.path.abspath(path))
    program = hook.loading.read(os.path.join(folder, own_name))
    for name in os.listdir(folder):
        if name.endswith(".py") and hook.loading.read(os.path.join(folder, name)) == program:
            sys.modules.setdefault(name[: -len(".py")], sys.modules[own_name[: -len(".py")]])


def class_of(error: BaseException) -> str:
    return "NameError" if isinstance(error, hook.session.Missing) else type(error).__name__
