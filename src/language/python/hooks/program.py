"""Runs the student's file as the main program, in the very module that Python made for that."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]

MAX_READS = 200
# The adapter's script, and `main` below.
OUR_FRAMES = 2


def record_reads() -> None:
    """Tells the grader how much had been printed each time a line was read.

    A program can notice this, so it is done only in a second run, to draw the dialogue of a failure.
    """
    stdout: Any = sys.stdout
    raw = stdout.buffer.raw
    write = raw.write
    readline = sys.stdin.readline
    printed = reads = 0

    def counting(data: bytes) -> int:
        nonlocal printed
        written: int = write(data)
        printed += written
        return written

    def reading(size: int = -1) -> str:
        nonlocal reads
        sys.stdout.flush()
        line = readline(size)
        if line.endswith("\n") and reads < MAX_READS:
            reads += 1
            hook.values.send("'read'", str(printed))
        return line

    raw.write = counting
    vars(sys.stdin)["readline"] = reading


def compile_all(student: "Any") -> "list[Any]":
    codes = []
    flags = 0
    for tree in student.parse():
        if isinstance(tree, SyntaxError):
            raise tree
        codes.append(student.compiled(tree, flags))
        flags = codes[-1].co_flags
    return codes


def main() -> None:
    student = hook.student.Student(vars(sys.modules["__main__"]))
    student.names["__loader__"].path = student.path
    hook.student.Frames.lend(OUR_FRAMES)
    if hook.request["dialogue"]:
        record_reads()
    try:
        for code in compile_all(student):
            student.runnable(code)()
        if hook.request["call_main"] and "main" in student.defined and "main" not in student.called:
            student.defined["main"]()
    except Exception as error:
        sys.excepthook(type(error), hook.values.without_our_frames(error), error.__traceback__)
        sys.exit(1)
